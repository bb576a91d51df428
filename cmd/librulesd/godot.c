// The GDExtension. It gives Godot the functions of godot.go, as static methods of the class
// _RulesdLibrary, which only the addon's internal/job.gd calls.
#include "godot.h"

#include <stdlib.h>
#include <string.h>

#include "_cgo_export.h"
#include "export.h"
#include "signals.h"

static struct {
  int32_t (*type_of)(const variant *);
  converter (*to_variant)(int32_t type);
  converter (*from_variant)(int32_t type);
  destructor (*destructor_of)(int32_t type);
  void (*new_string)(string *, const char *utf8);
  void (*new_name)(string *, const char *utf8);
  int64_t (*write_utf8)(const string *, char *to, int64_t room);
  void (*add_class)(void *library, const string *name, const string *parent, const class_info *);
  void (*add_method)(void *library, const string *class_name, const method_info *);
  void (*remove_class)(void *library, const string *name);
} godot;

static int64_t read_int(const variant *value) {
  int64_t number;
  godot.from_variant(TYPE_INT)(&number, value);
  return number;
}

// The caller frees it.
static char *read_text(const variant *value) {
  string text = {0};
  godot.from_variant(TYPE_STRING)(&text, value);
  int64_t length = godot.write_utf8(&text, NULL, 0);
  char *utf8 = calloc((size_t)length + 1, 1);
  if (utf8) godot.write_utf8(&text, utf8, length);
  godot.destructor_of(TYPE_STRING)(&text);
  return utf8;
}

static void give_int(variant *result, int64_t number) { godot.to_variant(TYPE_INT)(result, &number); }

static void open_referee(const variant *const *arguments, int64_t count, variant *result) {
  char **documents = calloc((size_t)count + 1, sizeof *documents);
  if (!documents) return;
  for (int64_t i = 0; i < count; i++) documents[i] = read_text(arguments[i]);
  give_int(result, rulesdGodotOpen(documents, count));
  for (int64_t i = 0; i < count; i++) free(documents[i]);
  free(documents);
}

static void start_call(const variant *const *arguments, int64_t count, variant *result) {
  (void)count;
  char *method = read_text(arguments[1]), *path = read_text(arguments[2]), *body = read_text(arguments[3]);
  give_int(result, rulesdGodotCall(read_int(arguments[0]), method, path, body));
  free(method);
  free(path);
  free(body);
}

static void wait_for_job(const variant *const *arguments, int64_t count, variant *result) {
  (void)count;
  give_int(result, rulesdGodotWait(read_int(arguments[0]), read_int(arguments[1])));
}

static void give_text(const variant *const *arguments, int64_t count, variant *result) {
  (void)count;
  char *utf8 = rulesdGodotText(read_int(arguments[0]));
  string text;
  godot.new_string(&text, utf8);
  godot.to_variant(TYPE_STRING)(result, &text);
  godot.destructor_of(TYPE_STRING)(&text);
  free(utf8);
}

static void forget_job(const variant *const *arguments, int64_t count, variant *result) {
  (void)count, (void)result;
  rulesdGodotForget(read_int(arguments[0]));
}

typedef struct {
  const char *name;
  // It takes this many ints, and then at least this many Strings.
  int32_t ints, strings;
  void (*run)(const variant *const *arguments, int64_t count, variant *result);
} method;

static const method methods[] = {
    {"open", 0, 0, open_referee}, {"start", 1, 3, start_call},  {"wait", 2, 0, wait_for_job},
    {"text", 1, 0, give_text},    {"forget", 1, 0, forget_job},
};

// Godot leaves the arguments of such a method unchecked.
static void check_and_run(const void *context, void *instance, const variant *const *arguments, int64_t count, variant *result, call_error *error) {
  (void)instance;
  const method *called = context;
  if (count < called->ints + called->strings) {
    *error = (call_error){CALL_TOO_FEW_ARGUMENTS, 0, called->ints + called->strings};
    return;
  }
  for (int32_t i = 0; i < count; i++) {
    int32_t type = i < called->ints ? TYPE_INT : TYPE_STRING;
    if (godot.type_of(arguments[i]) != type) {
      *error = (call_error){CALL_INVALID_ARGUMENT, i, type};
      return;
    }
  }
  held_signals held = rulesd_hold_signals();
  called->run(arguments, count, result);
  rulesd_release_signals(held);
}

static string new_name(const char *text) {
  string name;
  godot.new_name(&name, text);
  return name;
}

static string class_name;

static void enter_level(void *library, int32_t level) {
  if (level != LEVEL_SCENE) return;
  destructor drop_name = godot.destructor_of(TYPE_STRING_NAME);
  class_name = new_name("_RulesdLibrary");
  string parent = new_name("Object"), empty = {0};
  godot.add_class(library, &class_name, &parent, &(class_info){.is_abstract = 1, .is_exposed = 1});
  drop_name(&parent);

  value_info any = {.name = &empty, .class_name = &empty, .hint_text = &empty, .usage = USAGE_NIL_IS_VARIANT};
  for (size_t i = 0; i < sizeof methods / sizeof *methods; i++) {
    string name = new_name(methods[i].name);
    method_info info = {
        .name = &name, .context = &methods[i], .call = check_and_run,
        .flags = METHOD_VARARG | METHOD_STATIC, .has_result = 1, .result = &any,
    };
    godot.add_method(library, &class_name, &info);
    drop_name(&name);
  }
}

static void leave_level(void *library, int32_t level) {
  if (level != LEVEL_SCENE) return;
  godot.remove_class(library, &class_name);
  godot.destructor_of(TYPE_STRING_NAME)(&class_name);
}

static int look_up(find_function find, const char *name, void *into) {
  any_function found = find(name);
  memcpy(into, &found, sizeof found);
  return found != NULL;
}

RULESD_EXPORT uint8_t rulesd_godot_init(find_function find, void *library, initialization *setup) {
  *setup = (initialization){LEVEL_SCENE, library, enter_level, leave_level};
  return look_up(find, "variant_get_type", &godot.type_of) &&
         look_up(find, "get_variant_from_type_constructor", &godot.to_variant) &&
         look_up(find, "get_variant_to_type_constructor", &godot.from_variant) &&
         look_up(find, "variant_get_ptr_destructor", &godot.destructor_of) &&
         look_up(find, "string_new_with_utf8_chars", &godot.new_string) &&
         look_up(find, "string_name_new_with_utf8_chars", &godot.new_name) &&
         look_up(find, "string_to_utf8_chars", &godot.write_utf8) &&
         look_up(find, "classdb_register_extension_class4", &godot.add_class) &&
         look_up(find, "classdb_register_extension_class_method", &godot.add_method) &&
         look_up(find, "classdb_unregister_extension_class", &godot.remove_class);
}
