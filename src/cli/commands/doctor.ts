import { doctor, doctorSchema } from "../../operations/doctor/doctor.ts";
import { type CommandDefinition, lines, present } from "../command.ts";
import { packageFolder } from "../package-folder.ts";

export const command: CommandDefinition = {
  output: doctorSchema,
  async run(call) {
    const result = await doctor(call.workspace, packageFolder());
    await present(call, result, (style) =>
      lines(
        result.findings.flatMap(({ check, status, message, fix }) => [
          `${style[status === "ok" ? "faint" : status](status.padEnd(7))} ${style.strong(check.padEnd(8))} ${style.plain(message)}`,
          ...(fix ? [style.plain(`${" ".repeat(17)}Fix: ${fix}`)] : []),
        ]),
      ),
    );
    return result.ok;
  },
};
