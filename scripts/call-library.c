// For same-bytes: reads a route and a body from each line, and prints the C library's replies as it wrote them.
#include <stdio.h>
#include <string.h>

#include "rulesd.h"

int main(void) {
  static char line[1 << 20] = "/v1/";
  int64_t referee = rulesd_open(NULL, 0, NULL);
  for (char *route = line + strlen(line), *body, *reply; fgets(route, (int)(line + sizeof line - route), stdin);) {
    if (!(body = strchr(route, ' '))) return 1;
    *body++ = '\0';
    rulesd_call(referee, "POST", line, body, &reply);
    fputs(reply, stdout);
    rulesd_free(reply);
  }
}
