import type { ApprovalView } from "@homie/core";
import type { VNode } from "preact";
import { useContext, useState } from "preact/hooks";
import { ActionsContext } from "./actions.js";
import { useNow } from "./hooks.js";
import { Icon } from "./icons.js";
import { stopwatch } from "./words.js";

function Approval({
  approval: { id, asker, actions, reasons, expiresAt },
}: {
  approval: ApprovalView;
}): VNode {
  const { post } = useContext(ActionsContext);
  const [isAnswered, setAnswered] = useState(false);
  const leftMs = expiresAt - useNow(1000);
  const answer = (approve: boolean): void => {
    setAnswered(true);
    void post(`approvals/${id}`, { approve }).then(() => setAnswered(false));
  };
  return (
    <section class="approval" aria-label="Approval">
      <span class="badge">
        <Icon name="lock" />
      </span>
      <div>
        <h2>{asker} needs your approval</h2>
        <p>{reasons.map((reason) => `It ${reason}.`).join(" ")}</p>
        {actions.map((action) => (
          <code>{action}</code>
        ))}
        <p class="quiet" aria-live="off">
          Approving does this once. It expires in {stopwatch(leftMs)}.
        </p>
      </div>
      <div class="buttons">
        <button type="button" disabled={isAnswered} onClick={() => answer(false)}>
          Decline
        </button>
        <button type="button" class="primary" disabled={isAnswered} onClick={() => answer(true)}>
          Approve
        </button>
      </div>
    </section>
  );
}

export const Approvals = ({ approvals }: { approvals: readonly ApprovalView[] }): VNode => (
  <div class="approvals" aria-live="polite">
    {approvals.map((approval) => (
      <Approval key={approval.id} approval={approval} />
    ))}
  </div>
);
