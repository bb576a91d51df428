// A host whose collector stops its threads with signals, as Unity's and .NET's do. It loads the library late, as they do.
#define GC_THREADS
#include <dlfcn.h>
#include <gc.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>

#include "rulesd.h"

static atomic_int collections, done;

static void *collect(void *unused) {
  while (!done) {
    GC_gcollect();
    collections++;
    sched_yield();
  }
  return unused;
}

static void note_loss(void *object, void *lost) { *(int *)lost = object != NULL; }

int main(int count, char **arguments) {
  GC_INIT();
  void *library = count == 2 ? dlopen(arguments[1], RTLD_NOW) : NULL;
  if (!library) return puts(dlerror());
  typeof(rulesd_open) *open = dlsym(library, "rulesd_open");
  typeof(rulesd_call) *call = dlsym(library, "rulesd_call");
  typeof(rulesd_free) *free_text = dlsym(library, "rulesd_free");

  // Only this thread's stack holds the object, so it is lost if the collector looks at another stack.
  static int lost;
  void *volatile object = GC_MALLOC(64);
  GC_register_finalizer(object, note_loss, &lost, NULL, NULL);

  pthread_t collector;
  pthread_create(&collector, NULL, collect, NULL);
  int64_t referee = open(NULL, 0, NULL);
  int status = 200;
  for (int calls = 0; status == 200 && (collections < 50 || calls < 50); calls++) {
    char *reply;
    status = call(referee, "POST", "/v1/mercy/odds", "{attacker: {melee: 9}, target: {body: human}}", &reply);
    free_text(reply);
  }
  done = 1;
  pthread_join(collector, NULL);
  GC_invoke_finalizers();

  // An unloaded library would take Go's threads down with it.
  dlclose(library);
  printf("status %d, lost %d, still loaded %d\n", status, lost && object, dlopen(arguments[1], RTLD_NOW | RTLD_NOLOAD) != NULL);
}
