import { openDevice } from "../../../packages/runtime/dist/index.js";
// The build makes this file from the TypeScript of the same name.
import { listChecks } from "../../../packages/runtime/test/contract/list-checks.js";

export default async function runContract(settings, report) {
  const checks = listChecks(await openDevice({ device: settings.device }));
  const failures = [];
  let passed = 0;
  for (const [name, check] of checks) {
    await report({ underWay: name });
    try {
      await check();
      passed++;
    } catch (error) {
      failures.push({ check: name, reason: error.message.split("\n").slice(0, 12).join("\n") });
    }
    await report({ checks: checks.length, passed, failures });
  }
  await report({ underWay: null });
  if (failures.length > 0) throw new Error(`${failures.length} of ${checks.length} checks failed`);
}
