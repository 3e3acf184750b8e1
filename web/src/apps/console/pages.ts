import {
  Bell,
  BookOpen,
  ChartColumn,
  ClipboardCheck,
  FlaskConical,
  Inbox,
  KeyRound,
  MessageCircleQuestionMark,
  PackageCheck,
  ScrollText,
  TextQuote,
  UserLock,
  UsersRound,
  type LucideIcon,
} from "lucide-react";
import type { ComponentType } from "react";
import { AlertsPage } from "../../features/alerts/AlertsPage";
import { UndeliveredCount } from "../../features/alerts/UndeliveredCount";
import { AuditPage } from "../../features/audit/AuditPage";
import { GapsPage } from "../../features/gaps/GapsPage";
import { RequestCount, WaitingCount } from "../../features/inbox/counts";
import { InboxPage } from "../../features/inbox/InboxPage";
import { InsightsPage } from "../../features/insights/InsightsPage";
import { KeysPage } from "../../features/keys/KeysPage";
import { KnowledgePage } from "../../features/knowledge/KnowledgePage";
import { PeoplePage } from "../../features/people/PeoplePage";
import { RequestsPage } from "../../features/requests/RequestsPage";
import { ReviewsPage } from "../../features/reviews/ReviewsPage";
import { SavedRepliesPage } from "../../features/savedReplies/SavedRepliesPage";
import { TeamPage } from "../../features/team/TeamPage";
import { TestsPage } from "../../features/tests/TestsPage";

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
    path: "inbox",
    title: "Inbox",
    icon: Inbox,
    Content: InboxPage,
    Count: WaitingCount,
  },
  {
    path: "requests",
    title: "Requests",
    icon: PackageCheck,
    Content: RequestsPage,
    Count: RequestCount,
  },
  {
    path: "replies",
    title: "Saved replies",
    icon: TextQuote,
    Content: SavedRepliesPage,
  },
  {
    path: "insights",
    title: "Insights",
    icon: ChartColumn,
    Content: InsightsPage,
  },
  {
    path: "reviews",
    title: "Reviews",
    icon: ClipboardCheck,
    Content: ReviewsPage,
  },
  {
    path: "alerts",
    title: "Alerts",
    icon: Bell,
    Content: AlertsPage,
    Count: UndeliveredCount,
  },
  {
    path: "knowledge",
    title: "Knowledge",
    icon: BookOpen,
    Content: KnowledgePage,
  },
  {
    path: "gaps",
    title: "Gaps",
    icon: MessageCircleQuestionMark,
    Content: GapsPage,
  },
  {
    path: "tests",
    title: "Tests",
    icon: FlaskConical,
    Content: TestsPage,
  },
  {
    path: "team",
    title: "Team",
    icon: UsersRound,
    Content: TeamPage,
  },
  {
    path: "keys",
    title: "API keys",
    icon: KeyRound,
    Content: KeysPage,
    isForAdmins: true,
  },
  {
    path: "people",
    title: "People's data",
    icon: UserLock,
    Content: PeoplePage,
    isForAdmins: true,
  },
  {
    path: "audit",
    title: "Audit trail",
    icon: ScrollText,
    Content: AuditPage,
    isForAdmins: true,
  },
];
