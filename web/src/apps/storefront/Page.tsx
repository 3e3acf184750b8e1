import { Compass } from "lucide-react";
import { articlePage, CART, HOME } from "./addresses";
import { CartPage } from "./cart/CartPage";
import { Listing } from "./catalog/Listing";
import { ProductPage } from "./catalog/ProductPage";
import { Empty } from "./frame/Empty";
import { Title } from "./frame/Title";
import { ArticlePage } from "./help/ArticlePage";
import { useShop } from "./records";

/** Every link loads a new document, as on most shops, so the address is read only once. */
export function Page() {
  const { products, articles } = useShop();
  const path = location.pathname.replace(/\/$/, "");
  const product = products.find(({ url }) => url === path);
  const article = articles.find((each) => articlePage(each) === path);

  if (path === HOME) return <Listing />;
  if (path === CART) return <CartPage />;
  if (product) return <ProductPage product={product} />;
  if (article) return <ArticlePage article={article} />;
  return (
    <>
      <Title text="Page not found" />
      <h1 className="page-title">Page not found</h1>
      <Empty icon={Compass} text="There is nothing at this address." />
    </>
  );
}
