// Calls the library wrongly in each way that it promises to survive. It prints only what goes amiss.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "rulesd.h"

static void want(const char *wanted, int ok, char *text) {
  if (!ok || !text || !strstr(text, wanted)) printf("wanted %s, and got: %.300s\n", wanted, text ? text : "NULL");
  rulesd_free(text);
}

static void refuses_to_open(const char *const *documents, int count, const char *wanted) {
  char *error = NULL;
  int64_t referee = rulesd_open(documents, count, &error);
  want(wanted, referee == 0 && rulesd_open(documents, count, NULL) == 0, error);
}

static void answers(int64_t referee, const char *method, const char *path, const char *body, int status, const char *wanted) {
  char *reply = NULL;
  int got = rulesd_call(referee, method, path, body, &reply);
  want(wanted, got == status, reply);
}

static char *repeated(char letter, size_t count) { return memset(calloc(count + 1, 1), letter, count); }

int main(void) {
  const char *warden = "\xef\xbb\xbfname: warden\r\nextends: kern\r\npacifist: {boss: {name: Zo\xc3\xab}}\r\n";
  const char *advance = "/v1/pacifist/advance", *finish = "{rules: warden, start: {playthrough: p}, events: [{type: finish}]}";
  char *huge = repeated(' ', (1 << 20) + 1), *deep = repeated('[', 50000);

  refuses_to_open(NULL, 1, "no list");
  refuses_to_open(&warden, -1, "count is -1");
  refuses_to_open((const char *[]){warden, NULL}, 2, "rules[1]: is NULL");
  refuses_to_open((const char *[]){warden, "name: b\nextends: kren"}, 2, "rules[1], line 2");
  refuses_to_open((const char *[]){""}, 1, "rules[0]");
  refuses_to_open((const char *[]){"\xff\xfen\0a\0m\0e\0"}, 1, "UTF-16");
  refuses_to_open((const char *[]){"name: caf\xe9"}, 1, "UTF-8");
  refuses_to_open((const char *[]){huge}, 1, "1 MiB");
  refuses_to_open((const char *[]){deep}, 1, "rules[0]");

  char *error = huge;
  int64_t referee = rulesd_open(&warden, 1, &error), other = rulesd_open(NULL, 0, NULL);
  if (error) puts("an open that succeeded left the error set");
  answers(referee, "POST", advance, "{rules: warden}", 200, "Zo\xc3\xab");
  answers(other, "POST", advance, "{rules: warden}", 404, "unknown_rules");
  answers(referee, "GET", "/v1/rules", NULL, 200, "warden");
  answers(referee, NULL, advance, "{}", 422, "NULL");
  answers(referee, "POST", NULL, "{}", 422, "NULL");
  answers(referee, "POST", "/\xff", "{}", 404, "unknown_route");
  answers(referee, "POST", advance, NULL, 400, "empty");
  answers(referee, "POST", advance, "{\"rules\": \"\xff\"}", 400, "UTF-8");
  answers(referee, "POST", advance, huge, 413, "too_large");
  answers(referee, "POST", advance, deep, 400, "unreadable");
  if (rulesd_call(referee, "POST", advance, finish, NULL) != 422) puts("a call with no place for its reply was not refused");
  answers(referee, "POST", advance, finish, 200, "\"record\":\"written\"");

  rulesd_close(referee);
  int64_t not_open[] = {referee, 0, -1, INT64_MAX};
  for (int i = 0; i < 4; i++) {
    rulesd_close(not_open[i]);
    answers(not_open[i], "GET", "/v1/rules", NULL, 422, "is not open");
  }
  answers(other, "GET", "/v1/rules", NULL, 200, "kern");
  rulesd_free(NULL);
  puts("survived");
}
