import type { Offer, ProductView } from "../../protocol/knowledge";
import { counted, formatCount } from "../../ui/console/figures";
import { Table, type Column } from "../../ui/console/Table";

export const OFFER_COLUMNS: Column<Offer>[] = [
  { title: "Stock", kind: "number", cell: stockOf },
  { title: "Price", kind: "number", cell: ({ price }) => price ?? "None" },
];

interface Props {
  products: ProductView[];
  onOpen?: (product: ProductView) => void;
}

export function ProductTable({ products, onOpen }: Props) {
  const name: Column<ProductView> = {
    title: "Product",
    cell: (product) => (
      <div className="entry">
        {onOpen ? (
          <button type="button" onClick={() => onOpen(product)}>
            {product.name}
          </button>
        ) : (
          <strong>{product.name}</strong>
        )}
        <small className="truncated">{detailsOf(product)}</small>
      </div>
    ),
  };
  const columns = [name, ...OFFER_COLUMNS];
  return <Table label="Products" columns={columns} rows={products} keyOf={({ id }) => id} />;
}

function detailsOf({ id, brand, category, variantCount }: ProductView): string {
  const variants = variantCount > 1 && counted(variantCount, "variant");
  return [id, brand, category, variants].filter(Boolean).join(" · ");
}

function stockOf({ inStock, delay, quantity }: Offer): string {
  if (delay) return `On ${delay}`;
  if (inStock === null) return "Not known";
  if (!inStock) return "Sold out";
  return quantity ? `${formatCount(quantity)} in stock` : "In stock";
}
