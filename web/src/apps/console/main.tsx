import "../../ui/theme.css";
import "../../ui/controls.css";
import "../../ui/console/console.css";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { followLinksInPlace } from "../../runtime/console/location";
import { ConsoleApp } from "./ConsoleApp";

const root = document.getElementById("root");
if (!root) throw new Error("The page has no #root element.");

followLinksInPlace();
createRoot(root).render(
  <StrictMode>
    <ConsoleApp />
  </StrictMode>,
);
