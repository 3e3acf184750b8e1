import { UsersRound, type LucideIcon } from "lucide-react";
import { lazy, type ComponentType } from "react";

export interface ConsolePage {
  /** The page has /console/PATH and everything under it. */
  path: string;
  title: string;
  icon: LucideIcon;
  Content: ComponentType;
  isForAdmins?: boolean;
  /** Shown beside the title in the sidebar, on every page. */
  Count?: ComponentType;
}

/** In the sidebar's order. The console opens on the first. */
export const pages: ConsolePage[] = [
  {
    path: "team",
    title: "Team",
    icon: UsersRound,
    Content: lazy(() => import("../../features/team/TeamPage")),
  },
];
