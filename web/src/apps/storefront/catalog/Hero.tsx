import { MessageCircle } from "lucide-react";
import { openChat } from "../assistant";
import { useShop } from "../records";

export function Hero() {
  const { headline, tagline, picture } = useShop().front;
  return (
    <div className="hero">
      <img src={picture} alt="" />
      <h1>{headline}</h1>
      <p>{tagline}</p>
      <div className="button-row">
        <a className="button" href="#products">
          Shop now
        </a>
        <button type="button" className="button quiet" onClick={openChat}>
          <MessageCircle />
          Help me choose
        </button>
      </div>
    </div>
  );
}
