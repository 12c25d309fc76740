import { acceptProposals } from "../operations/inbox/accept.ts";
import { listInbox } from "../operations/inbox/list.ts";
import { rejectProposals } from "../operations/inbox/reject.ts";
import { links } from "../operations/links.ts";
import { linkTargets } from "../operations/page/link-targets.ts";
import { overview } from "../operations/page/overview.ts";
import { answerReview, reviewQueue } from "../operations/page/review-queue.ts";
import { entryStory } from "../operations/provenance/story.ts";
import { rewrite, sourceOf } from "../operations/rewrite.ts";
import { search } from "../operations/search.ts";
import { show } from "../operations/show.ts";

/** Every operation that the page may call, each at POST /api/<name>. */
export const CALLS = {
  overview,
  search,
  show,
  linkTargets,
  entryStory,
  links,
  sourceOf,
  rewrite,
  reviewQueue,
  answerReview,
  listInbox,
  acceptProposals,
  rejectProposals,
};

export type CallName = keyof typeof CALLS;
export type Input<Name extends CallName> = Parameters<(typeof CALLS)[Name]>[1];
export type Output<Name extends CallName> = Awaited<ReturnType<(typeof CALLS)[Name]>>;
