// The functions of rulesd.h. Each holds back the host's signals while its thread is in Go.
#include <stdlib.h>

#include "_cgo_export.h"
#include "export.h"
#include "rulesd.h"
#include "signals.h"

int64_t rulesd_open(const char *const *documents, int count, char **error) {
  held_signals held = rulesd_hold_signals();
  int64_t referee = rulesdGoOpen((char **)documents, count, error);
  rulesd_release_signals(held);
  return referee;
}

int rulesd_call(int64_t referee, const char *method, const char *path, const char *body, char **reply) {
  held_signals held = rulesd_hold_signals();
  int status = rulesdGoCall(referee, (char *)method, (char *)path, (char *)body, reply);
  rulesd_release_signals(held);
  return status;
}

void rulesd_free(char *text) { free(text); }

void rulesd_close(int64_t referee) {
  held_signals held = rulesd_hold_signals();
  rulesdGoClose(referee);
  rulesd_release_signals(held);
}
