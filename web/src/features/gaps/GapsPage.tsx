import { useLocation } from "../../runtime/console/location";
import "../knowledge/knowledge.css";
import { GapList } from "./GapList";
import { GapPage } from "./GapPage";
import "./gaps.css";

export function GapsPage() {
  const [, id] = useLocation().segments;
  return id ? <GapPage key={id} id={id} /> : <GapList />;
}
