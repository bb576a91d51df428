#include "signals.h"

#include <pthread.h>
#include <stddef.h>

static sigset_t stoppers, on_own_stack, held_at_load;

held_signals rulesd_hold_signals(void) {
  sigset_t held;
  pthread_sigmask(SIG_BLOCK, &stoppers, &held);
  return held;
}

void rulesd_release_signals(held_signals held) { pthread_sigmask(SIG_SETMASK, &held, NULL); }

// The priority puts this before Go's start, so that Go's own threads inherit the hold.
__attribute__((constructor(101))) static void before_go(void) {
  sigemptyset(&stoppers);
  sigemptyset(&on_own_stack);
  for (int number = 1; number <= SIGRTMAX; number++) {
    struct sigaction action;
    int stops_threads = number == SIGPWR || number == SIGXCPU || number == SIGUSR1 || number == SIGUSR2 || number >= SIGRTMIN;
    if (!stops_threads || sigaddset(&stoppers, number) != 0) continue;
    if (sigaction(number, NULL, &action) == 0 && !(action.sa_flags & SA_ONSTACK)) sigaddset(&on_own_stack, number);
  }
  held_at_load = rulesd_hold_signals();
}

// With no priority, constructors run in the order of linking, where Go's is first.
__attribute__((constructor)) static void after_go(void) {
  for (int number = 1; number <= SIGRTMAX; number++) {
    struct sigaction action;
    if (sigismember(&on_own_stack, number) != 1 || sigaction(number, NULL, &action) != 0) continue;
    action.sa_flags &= ~SA_ONSTACK;
    sigaction(number, &action, NULL);
  }
  rulesd_release_signals(held_at_load);
}
