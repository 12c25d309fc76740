import { EngramError } from "../../errors.ts";
import { grantTrust, inspectTrust, revokeTrust } from "../../operations/trust.ts";
import { spellInvisible } from "../../text/printable.ts";
import { approveEvidence } from "../approve-evidence.ts";
import type { CommandDefinition } from "../command.ts";
import { idArgument, lookupScopeFlag } from "../flags.ts";
import { say } from "../output.ts";
import { cancelled, confirm, isInteractive } from "../prompt.ts";

export const command: CommandDefinition<Omit<Parameters<typeof inspectTrust>[1], "id"> & { revoke?: boolean }> = {
  declare: (command) =>
    command
      .addArgument(idArgument())
      .addOption(Object.assign(lookupScopeFlag(), { description: "which memory; by default both" }))
      .option("--revoke", "take the trust back"),
  async run({ workspace, args, options }) {
    const { id, text, rules, hash, trusted, evidence } = await inspectTrust(workspace, {
      id: args[0] ?? "",
      scope: options.scope,
    });
    if (options.revoke) {
      await revokeTrust(workspace, { id });
      return say(`${id} is no longer trusted.`);
    }
    if (!isInteractive()) {
      throw new EngramError(
        "refused",
        "Trust needs a person's yes, and there is no terminal to ask on.",
        `Run \`engram trust ${id}\` in your own terminal.`,
      );
    }
    if (hash && !trusted) {
      say(`${spellInvisible(text)}\nThe scan found: ${rules.join(", ")}`);
      if (!(await confirm("Let your agents read this exact text?", false))) throw cancelled();
      await grantTrust(workspace, { id, hash });
      say(`Trusted ${id} until its text changes.`);
    } else if (!evidence) {
      say(trusted ? `You already trust this text of ${id}.` : `${id} is not withheld, so it needs no trust.`);
    }
    if (evidence?.approved) say(`You have already approved the evidence of ${id}.`);
    else if (evidence) return approveEvidence(workspace, id, evidence, false);
  },
};
