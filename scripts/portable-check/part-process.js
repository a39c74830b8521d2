// The process of one part. A part is a function of the settings and `report`, which adds fields to its result
// at once. It fails by throwing, and may return a status of its own.
const [module, settings] = process.argv.slice(2);
const report = (news) => new Promise((resolve) => process.send(news, resolve));

// Without the check, nobody would hold this process and its own to a time limit.
process.on("disconnect", () => process.kill(-process.pid, "SIGKILL"));
process.channel.unref();

try {
  const { default: part } = await import(module);
  await report({ status: "passed", ...(await part(JSON.parse(settings), report)) });
} catch (error) {
  if (error.cause) console.error(error.cause.message ?? error.cause);
  await report({ status: "failed", reason: String(error.message ?? error) });
}
