import type { ProductView } from "../../protocol/knowledge";
import { formatCount } from "../../ui/console/figures";
import { Table, type Column } from "../../ui/console/Table";
import { Dialog } from "../../ui/Dialog";
import { OFFER_COLUMNS } from "./ProductTable";

type Variant = ProductView["variants"][number] & { place: number };

const VARIANT: Column<Variant> = {
  title: "Variant",
  cell: ({ options, sku }) => (
    <div className="entry">
      {Object.entries(options)
        .map((option) => option.join(": "))
        .join(", ") || "No options"}
      <small>{sku}</small>
    </div>
  ),
};

export function ProductDialog({ product, onClose }: { product: ProductView; onClose: () => void }) {
  const { id, brand, category, tags, url, file, description, variants, variantCount } = product;
  const facts = { Id: id, Brand: brand, Category: category, Tags: tags.join(", ") };
  const stated = Object.entries({ ...facts, Link: url, File: file, Description: description });
  return (
    <Dialog title={product.name} onClose={onClose}>
      <div className="stack">
        <dl className="product-facts">
          {stated.map(([name, value]) => (
            <div key={name} hidden={!value}>
              <dt>{name}</dt>
              <dd>{value}</dd>
            </div>
          ))}
        </dl>
        <Table<Variant>
          label="Variants"
          columns={[VARIANT, ...OFFER_COLUMNS]}
          rows={variants.map((variant, place) => ({ ...variant, place }))}
          keyOf={({ place }) => String(place)}
        />
        {variantCount > variants.length && (
          <p className="muted">And {formatCount(variantCount - variants.length)} more.</p>
        )}
      </div>
    </Dialog>
  );
}
