import { MessageCircle, SearchX } from "lucide-react";
import { categoryPage, currentFilter, HOME } from "../addresses";
import { ask } from "../assistant";
import { Empty } from "../frame/Empty";
import { Title } from "../frame/Title";
import { useShop } from "../records";
import { Grid } from "./Grid";
import { Hero } from "./Hero";
import { categoriesOf, search } from "./products";
import "./listing.css";

export function Listing() {
  const { products } = useShop();
  const { category, query } = currentFilter();
  const found = search(products, query).filter((p) => !category || p.category === category);
  const isHome = !category && !query;
  const Heading = isHome ? "h2" : "h1";
  const title = query ? `Results for “${query}”` : capitalised(category || "all products");

  return (
    <>
      <Title text={title} />
      {isHome && <Hero />}
      <div className="listing-heading" id="products">
        <Heading className="page-title">{title}</Heading>
        <p>{found.length === 1 ? "1 product" : `${found.length} products`}</p>
      </div>
      <nav className="chips" aria-label="Categories">
        <a href={HOME} aria-current={isHome ? "page" : undefined}>
          All
        </a>
        {categoriesOf(products).map((each) => (
          <a key={each} href={categoryPage(each)} aria-current={each === category && "page"}>
            {capitalised(each)}
          </a>
        ))}
      </nav>
      {found.length > 0 ? (
        <Grid products={found} />
      ) : (
        <Empty icon={SearchX} text="No product matches that.">
          <button type="button" className="button quiet" onClick={() => ask(query || category)}>
            <MessageCircle />
            Ask the assistant
          </button>
        </Empty>
      )}
    </>
  );
}

const capitalised = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);
