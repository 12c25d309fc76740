import { expect, test, vi } from "vitest";
import { judgeAnchors } from "../../src/anchors/judge.ts";
import { answerReview, reviewQueue } from "../../src/operations/page/review-queue.ts";
import { anchoredProject, net } from "../anchors/project.ts";

vi.mock("../../src/anchors/judge.ts", { spy: true });

test("an answer judges the anchors of its own entry alone", async () => {
  const project = await anchoredProject([{ anchors: [{ path: "gone.ts", hash: "v1:0" }] }, { expires: "2020-01-01" }]);
  project.code({ "net.ts": net(4) });
  const workspace = await project.workspace();
  await answerReview(workspace, { id: "0001", label: "Verify" });
  const judged = vi.mocked(judgeAnchors).mock.calls.flatMap(([, anchors]) => anchors.map(({ path }) => path));
  expect(new Set(judged)).toEqual(new Set(["net.ts"]));
  expect((await reviewQueue(workspace, {})).results.map(({ id }) => id)).toEqual(["0003", "0002"]);
  await expect(answerReview(workspace, { id: "0001", label: "Archive" })).rejects.toThrow("no longer applies");
});
