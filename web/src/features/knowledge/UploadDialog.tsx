import { useState } from "react";
import { ApiError } from "../../protocol/errors";
import type { FileKind, FileList, FileView, UploadPreview } from "../../protocol/knowledge";
import { api, consoleRequest, withQuery } from "../../runtime/console/api";
import { navigate } from "../../runtime/console/location";
import { useResource } from "../../runtime/console/useResource";
import { jsonOf } from "../../runtime/http";
import { Field, Select } from "../../ui/console/Field";
import { FormDialog } from "../../ui/console/FormDialog";
import { UploadSummary } from "./UploadSummary";
import { KNOWLEDGE } from "./urls";

const FORMATS: Record<FileKind, string> = {
  articles: "Word, PDF, Markdown, text or a saved web page; or questions and answers in a table.",
  catalog: "A spreadsheet, or an export from Shopify, WooCommerce, Magento or Google Merchant.",
};

interface Props {
  kind: FileKind;
  replacing?: FileView;
  onClose: () => void;
}

export function UploadDialog({ onClose, ...choice }: Props) {
  const [preview, setPreview] = useState<UploadPreview>();
  if (!preview) return <ChooseFile {...choice} onRead={setPreview} onClose={onClose} />;

  async function confirm(uploadId: string) {
    await api.post(`/knowledge/uploads/${uploadId}/confirm`);
    navigate(`${KNOWLEDGE}/files`);
  }
  return (
    <FormDialog
      title={`Check ${preview.file.name}`}
      submit="Use this file"
      onSubmit={() => confirm(preview.file.uploadId)}
      onClose={onClose}
    >
      <UploadSummary preview={preview} />
    </FormDialog>
  );
}

function ChooseFile(props: Props & { onRead: (preview: UploadPreview) => void }) {
  const { replacing, onRead, onClose } = props;
  const [kind, setKind] = useState(props.kind);
  const [file, setFile] = useState<File>();
  const limit = useResource<FileList>("/knowledge/files").data?.maxUploadBytes;
  const megabytes = limit && `${limit / 1e6} MB`;

  async function send() {
    if (!file) return;
    // A browser that is refused while it is still sending reports only a broken connection.
    if (limit && file.size > limit) throw new ApiError(413, `This file is over ${megabytes}.`);
    const query = { kind, name: file.name, replaces: replacing?.uploadId };
    const path = withQuery("/knowledge/uploads", query);
    onRead(await jsonOf<UploadPreview>(consoleRequest(path, { method: "POST", file })));
  }
  return (
    <FormDialog
      title={replacing ? `Replace ${replacing.name}` : "Upload a file"}
      submit="Preview"
      staysOpen
      onSubmit={send}
      onClose={onClose}
    >
      {!replacing && (
        <Select
          label="It holds"
          value={kind}
          onChange={({ target }) => setKind(target.value as FileKind)}
        >
          <option value="articles">Help articles</option>
          <option value="catalog">Products</option>
        </Select>
      )}
      <Field
        label="File"
        type="file"
        required
        hint={`${FORMATS[kind]} ${megabytes ? `Up to ${megabytes}.` : ""}`}
        onChange={({ target }) => setFile(target.files?.[0])}
      />
      <p className="muted">You will see what was understood before anything changes.</p>
    </FormDialog>
  );
}
