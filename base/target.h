/* What this program was compiled for. */
#pragma once

#if defined(_WIN32)
#define TARGET_SYSTEM "Windows"
#elif defined(__APPLE__)
#define TARGET_SYSTEM "macOS"
#elif defined(__linux__)
#define TARGET_SYSTEM "Linux"
#else
#define TARGET_SYSTEM "Unix"
#endif

#if defined(__x86_64__)
#define TARGET_PROCESSOR "x86_64"
#elif defined(__aarch64__)
#define TARGET_PROCESSOR "arm64"
#else
#define TARGET_PROCESSOR "other"
#endif
