// On Linux and Android, the collectors of Unity and .NET stop a thread with a signal, whose handler must run on that thread's own stack.
// But Go runs on stacks of its own, and as it starts it moves every handler to a small spare stack (golang/go#78883).
// So the library moves those handlers back, and lets none of their signals through to a thread that is in Go.
#ifdef __linux__
#include <signal.h>

typedef sigset_t held_signals;
__attribute__((visibility("hidden"))) held_signals rulesd_hold_signals(void);
__attribute__((visibility("hidden"))) void rulesd_release_signals(held_signals held);
#else
typedef int held_signals;
static inline held_signals rulesd_hold_signals(void) { return 0; }
static inline void rulesd_release_signals(held_signals held) { (void)held; }
#endif
