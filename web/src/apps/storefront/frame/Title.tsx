import { useEffect } from "react";
import { useShop } from "../records";

export function Title({ text }: { text: string }) {
  const { name } = useShop();
  useEffect(() => {
    document.title = `${text} · ${name}`;
  }, [text, name]);
  return null;
}
