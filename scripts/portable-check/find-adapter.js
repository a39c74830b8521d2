import { writeFileSync } from "node:fs";
import { join } from "node:path";

const SECONDS_EACH = 30;

/** Where containers mount NVIDIA's driver, and then the system's own, which go before the libraries we bring. */
const LIBRARY_FOLDERS = ["/usr/local/nvidia/lib64", "/usr/lib/x86_64-linux-gnu", "/usr/lib64"];

/**
 * The environments to try, the least changed first. A machine that is set up for CUDA alone often has NVIDIA's
 * Vulkan driver, but not the loaders that it needs, or the manifests through which they find it.
 */
function listSetups(root, work) {
  const folders = [process.env.LD_LIBRARY_PATH, ...LIBRARY_FOLDERS, join(root, "lib")];
  const loaders = { LD_LIBRARY_PATH: folders.filter(Boolean).join(":") };
  const manifest = (name, ICD) => {
    writeFileSync(join(work, name), JSON.stringify({ file_format_version: "1.0.0", ICD }));
    return join(work, name);
  };
  const vendor = manifest("egl.json", { library_path: "libEGL_nvidia.so.0" });
  const withDriver = (library) => {
    const driver = manifest(`${library}.json`, { library_path: library, api_version: "1.3.0" });
    // Loaders before 1.3.207 know only the second name.
    const drivers = { VK_DRIVER_FILES: driver, VK_ICD_FILENAMES: driver };
    return { ...loaders, ...drivers, __EGL_VENDOR_LIBRARY_FILENAMES: vendor };
  };
  return {
    "the system as it is": {},
    "our loaders": loaders,
    "our loaders, and a manifest for libGLX_nvidia": withDriver("libGLX_nvidia.so.0"),
    "our loaders, and a manifest for libEGL_nvidia": withDriver("libEGL_nvidia.so.0"),
  };
}

/** The first real GPU that any setup finds, or else a software adapter, with the environment that found it. */
export async function findAdapter({ root, work, cards }, run) {
  const tried = [];
  for (const [setup, env] of Object.entries(listSetups(root, work))) {
    const part = await run("adapter", {}, SECONDS_EACH, { VK_LOADER_DEBUG: "error,warn", ...env });
    tried.push({ setup, env, ...part });
    if (part.info && !part.isSoftware) break;
  }
  const found = tried.filter(({ info }) => info);
  const best = found.find(({ isSoftware }) => !isSoftware) ?? found[0];
  const otherSetups = tried
    .filter((each) => each !== best)
    .map(({ setup, info, reason, log }) => ({ setup, found: info?.device, reason, log }));

  if (!best) return { status: "failed", reason: tried[0].reason, otherSetups };
  if (best.isSoftware && cards.length > 0) {
    const reason = `Vulkan finds only a software adapter, and not the ${cards[0].name}`;
    return { status: "failed", reason, otherSetups };
  }
  // A process that found one and then ended badly still leaves the other parts something to try.
  return { ...best, status: "passed", otherSetups };
}
