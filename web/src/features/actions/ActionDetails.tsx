import { Fragment } from "react";
import type { Action } from "../../protocol/activities";
import { RedactedText } from "../../ui/RedactedText";

export function ActionDetails({ details, lang }: Pick<Action, "details"> & { lang: string }) {
  return (
    <dl className="action-details" lang={lang}>
      {details.map(({ label, value }, index) => (
        <Fragment key={index}>
          {label !== details[index - 1]?.label && <dt>{label}</dt>}
          <dd>
            <bdi>
              <RedactedText text={value} />
            </bdi>
          </dd>
        </Fragment>
      ))}
    </dl>
  );
}
