import { Join } from "../../features/signIn/Join";
import { SignIn } from "../../features/signIn/SignIn";
import { hasStatus } from "../../protocol/errors";
import type { Member } from "../../protocol/staff";
import { loadBusiness } from "../../runtime/business";
import { api } from "../../runtime/console/api";
import { useLocation } from "../../runtime/console/location";
import { MemberContext, session } from "../../runtime/console/session";
import { BusinessContext, useStore } from "../../runtime/hooks";
import { Loader } from "../../ui/Loader";
import { Shell } from "./Shell";
import "./shell.css";

export function ConsoleApp() {
  return (
    <Loader load={start}>
      {(business) => (
        <BusinessContext value={business}>
          <Screens business={business.name} />
        </BusinessContext>
      )}
    </Loader>
  );
}

async function start() {
  const [business, member] = await Promise.all([
    loadBusiness(),
    api.get<Member>("/me").catch((error: unknown) => {
      if (hasStatus(error, 401)) return null;
      throw error;
    }),
  ]);
  session.update({ member });
  return business;
}

function Screens({ business }: { business: string }) {
  const { member } = useStore(session);
  const { segments, fragment } = useLocation();
  if (segments[0] === "join") return <Join key={fragment} token={fragment} business={business} />;
  if (!member) return <SignIn business={business} />;
  return (
    <MemberContext value={member}>
      <Shell key={member.id} business={business} />
    </MemberContext>
  );
}
