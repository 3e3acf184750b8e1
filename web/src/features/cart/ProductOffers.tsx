import type { Product } from "../../protocol/activities";
import { useChatClient, useStore } from "../../runtime/hooks";
import { ProductList } from "../cards/ProductList";
import { CartForm } from "./CartForm";
import { startingChoice } from "./variants";

const canBeBought = ({ inStock, delay }: Product) => inStock !== false || delay !== null;

/** Product cards, with a way to buy each where the page around the chat has a cart. */
export function ProductOffers({ products }: { products: Product[] }) {
  const { addToCart } = useStore(useChatClient().surroundings);
  return (
    <ProductList
      products={products}
      footOf={(product) =>
        addToCart &&
        canBeBought(product) && (
          <CartForm
            name={product.name}
            productId={product.id}
            addToCart={addToCart}
            wished={startingChoice(product, {})}
          />
        )
      }
    />
  );
}
