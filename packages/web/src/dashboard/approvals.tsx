import type { ApprovalView } from "@homie/core";
import type { VNode } from "preact";
import { useContext, useEffect, useState } from "preact/hooks";
import { ActionsContext } from "./actions.js";
import { useNow } from "./hooks.js";
import { Icon } from "./icons.js";
import { sentenceCase, stopwatch } from "./words.js";

// A card that has just come, or moved up, must not catch a click that was meant for something else.
const SETTLE_MS = 700;

function Approval({ approval, place }: { approval: ApprovalView; place: number }): VNode {
  const { id, asker, actions, reasons, expiresAt } = approval;
  const [settledAt, setSettledAt] = useState<number>();
  useEffect(() => {
    const timer = setTimeout(() => setSettledAt(place), SETTLE_MS);
    return () => clearTimeout(timer);
  }, [place]);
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
        <h2>{sentenceCase(asker)} needs your approval</h2>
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
        <button
          type="button"
          class="primary"
          disabled={isAnswered || settledAt !== place}
          onClick={() => answer(true)}
        >
          Approve
        </button>
      </div>
    </section>
  );
}

export const Approvals = ({ approvals }: { approvals: readonly ApprovalView[] }): VNode => (
  <div class="approvals" aria-live="polite">
    {approvals.map((approval, place) => (
      <Approval key={approval.id} approval={approval} place={place} />
    ))}
  </div>
);
