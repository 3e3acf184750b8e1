import { MessageCircle } from "lucide-react";
import { useEffect, useState } from "react";
import { categoryPage, HOME } from "../addresses";
import { openChat, showProduct } from "../assistant";
import { Title } from "../frame/Title";
import { useShop, type Options, type Product } from "../records";
import { Grid } from "./Grid";
import { OptionChoice } from "./OptionChoice";
import { Picture } from "./Picture";
import { Price } from "./Price";
import { variantsWith } from "./products";
import { Purchase } from "./Purchase";
import { Stock } from "./Stock";
import "./product.css";

const MOST_RELATED = 4;

export function ProductPage({ product }: { product: Product }) {
  const { name, category, description } = product;
  const [chosen, setChosen] = useState<Options>({});
  const variants = variantsWith(product, chosen);
  const related = useShop().products.filter((p) => p.category === category && p !== product);

  useEffect(() => showProduct(product), [product]);

  return (
    <>
      <Title text={name} />
      <nav className="breadcrumb" aria-label="Breadcrumb">
        <a href={HOME}>All products</a>
        <span aria-hidden>/</span>
        <a className="category" href={categoryPage(category)}>
          {category}
        </a>
      </nav>
      <div className="product">
        <Picture product={product} />
        <div className="product-details">
          <h1>{name}</h1>
          <Price variants={variants.length > 0 ? variants : product.variants} />
          <p className="product-description">{description}</p>
          {Object.keys(product.options).map((option) => (
            <OptionChoice key={option} {...{ product, option, chosen }} onChange={setChosen} />
          ))}
          <Stock variants={variants} />
          <Purchase product={product} chosen={chosen}>
            <button type="button" className="button quiet" onClick={openChat}>
              <MessageCircle />
              Ask about this product
            </button>
          </Purchase>
        </div>
      </div>
      {related.length > 0 && (
        <section className="related">
          <h2>More in {category}</h2>
          <Grid products={related.slice(0, MOST_RELATED)} />
        </section>
      )}
    </>
  );
}
