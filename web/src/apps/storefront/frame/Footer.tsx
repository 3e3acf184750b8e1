import { categoryPage } from "../addresses";
import { categoriesOf } from "../catalog/products";
import { ArticleLinks } from "../help/ArticleLinks";
import { useShop } from "../records";

export function Footer() {
  const { name, products } = useShop();
  return (
    <footer className="footer">
      <div className="footer-columns">
        <div>
          <h2 className="brand">{name}</h2>
          <p>
            A made-up shop that shows Deskhand at work. One script tag puts the assistant on these
            pages, and your conversation follows you from one to the next.
          </p>
          <a href="/">Open the full-page chat</a>
        </div>
        <nav aria-label="Shop">
          <h2>Shop</h2>
          <ul>
            {categoriesOf(products).map((category) => (
              <li key={category}>
                <a className="category" href={categoryPage(category)}>
                  {category}
                </a>
              </li>
            ))}
          </ul>
        </nav>
        <nav aria-label="Help">
          <h2>Help</h2>
          <ArticleLinks />
        </nav>
      </div>
    </footer>
  );
}
