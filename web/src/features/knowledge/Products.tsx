import { Package, SearchX } from "lucide-react";
import { useState } from "react";
import type { Paged, ProductView } from "../../protocol/knowledge";
import { useListing } from "../../runtime/console/useListing";
import { EmptyState } from "../../ui/console/EmptyState";
import { Loaded } from "../../ui/console/Loaded";
import { Pager } from "../../ui/console/Pager";
import { ProductDialog } from "./ProductDialog";
import { ProductTable } from "./ProductTable";
import { SearchField } from "./SearchField";

export function Products() {
  const { resource, filters, filterBy, paging } =
    useListing<Paged<ProductView>>("/knowledge/products");
  const [opened, setOpened] = useState<ProductView>();
  return (
    <>
      <SearchField
        label="Search by name, SKU, brand, category or file"
        value={filters.q}
        onChange={(q) => filterBy({ q })}
      />
      <Loaded resource={resource}>
        {(page) => (
          <>
            {page.total > 0 ? (
              <ProductTable products={page.items} onOpen={setOpened} />
            ) : filters.q ? (
              <EmptyState icon={SearchX} title="No product matches" />
            ) : (
              <EmptyState icon={Package} title="No products yet">
                An admin can upload a spreadsheet, or an export from your shop.
              </EmptyState>
            )}
            <Pager of={page} {...paging} />
          </>
        )}
      </Loaded>
      {opened && <ProductDialog product={opened} onClose={() => setOpened(undefined)} />}
    </>
  );
}
