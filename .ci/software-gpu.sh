# Source this, on Debian, to run the webgpu tests without a GPU and to make them fail rather than skip.
# SwiftShader, a Vulkan driver for the CPU, comes with Chromium. Debian 12's lavapipe is too old for Dawn.

export VK_ICD_FILENAMES=/usr/lib/chromium/vk_swiftshader_icd.json
export NOMEN_TEST_DEVICES=webgpu

# Chromium keeps its Vulkan loader to itself, so Dawn needs the system's.
if [ ! -f "$VK_ICD_FILENAMES" ] || ! dpkg -s libvulkan1 >/dev/null 2>&1; then
  (
    as_root=
    [ "$(id -u)" = 0 ] || as_root=sudo
    $as_root apt-get update -qq &&
      $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends chromium libvulkan1
  )
fi
