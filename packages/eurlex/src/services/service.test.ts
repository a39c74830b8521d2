import { expect, onTestFinished, test, vi } from "vitest";
import { FAULTS, localService, reply } from "../../test/local-service.js";
import { type Call, Service, type ServiceOptions } from "./service.js";

function asker(options: ServiceOptions & { endpoint: string }) {
  const service = new Service("The service", options.endpoint, options);
  return (call: Partial<Call<string>> = {}): Promise<string> =>
    service.ask({ url: service.endpoint, headers: {}, read: ({ body }) => body.toString(), ...call });
}

test.each(["a 429", "a 503", "silence", "a body shorter than announced"])("%s is retried", async (fault) => {
  const { options, next } = await localService(reply(200, "whole"));
  next.push(FAULTS[fault]!);
  const onWarning = vi.fn();
  expect(await asker({ ...options, retries: 1, timeoutSeconds: 1 })({ onWarning })).toBe("whole");
  expect(onWarning.mock.calls).toEqual([[expect.stringMatching(/^The service failed: .*trying again$/)]]);
});

test("retries come to an end", async () => {
  const { options, asked } = await localService(reply(502));
  await expect(asker({ ...options, retries: 1 })()).rejects.toThrow("The service failed: it answered 502");
  expect(asked).toHaveLength(2);
});

test.each(["3600", new Date(Date.now() + 7_200_000).toUTCString()])(
  "a long Retry-After (%#) ends the run",
  async (wait) => {
    const { options, asked } = await localService(reply(429, "", { "retry-after": wait }));
    await expect(asker({ ...options, retries: 3 })()).rejects.toThrow(/asks for a pause of \d+ minutes/);
    expect(asked).toHaveLength(1);
  },
);

test("an interruption ends the wait that a service asked for", async () => {
  const { options, asked } = await localService(reply(429, "", { "retry-after": "299" }));
  const stop = new AbortController();
  const call = { signal: stop.signal, onWarning: () => setImmediate(() => stop.abort()) };
  await expect(asker({ ...options, retries: 1 })(call)).rejects.toThrow(/abort/);
  expect(asked).toHaveLength(1);
});

test("a request waits for its turn", async () => {
  const { options, asked } = await localService(reply(200, "whole"));
  const ask = asker({ ...options, rate: 0.1 });
  vi.useFakeTimers({ toFake: ["setTimeout", "Date"] });
  onTestFinished(() => void vi.useRealTimers());
  const [first, second] = [ask(), ask()];
  await first;
  await vi.advanceTimersByTimeAsync(9000);
  expect(asked).toHaveLength(1);
  await vi.advanceTimersByTimeAsync(1000);
  expect(await second).toBe("whole");
});

test.each([
  [{ endpoint: "127.0.0.1:2222" }, /endpoint must be a URL/],
  [{ endpoint: "http://127.0.0.1/?token=secret" }, /^(?!.*secret).*without password or query/],
  [{ rate: 0 }, /rate must be from 0.1 to 50/],
  [{ retries: -1 }, /retries must be a whole number/],
])("%j is refused", (options, cause) => {
  expect(() => new Service("The service", "http://127.0.0.1", options)).toThrow(cause);
});
