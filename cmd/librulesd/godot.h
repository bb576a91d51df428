// The little that godot.c needs of Godot's extension interface, as it has been since 4.4.
// Only the layouts and the numbers are Godot's.
#ifndef RULESD_GODOT_H
#define RULESD_GODOT_H

#include <stdint.h>

enum { TYPE_INT = 2, TYPE_STRING = 4, TYPE_STRING_NAME = 21 };
enum { LEVEL_SCENE = 2 };
enum { METHOD_VARARG = 16, METHOD_STATIC = 32 };
enum { CALL_INVALID_ARGUMENT = 2, CALL_TOO_FEW_ARGUMENTS = 4 };
enum { USAGE_NIL_IS_VARIANT = 1 << 17 };

typedef struct variant variant;
// A String or a StringName.
typedef struct { void *data; } string;

typedef void (*any_function)(void);
typedef any_function (*find_function)(const char *name);
typedef void (*converter)(void *to, const void *from);
typedef void (*destructor)(string *);

typedef struct {
  int32_t lowest_level;
  void *context;
  void (*enter_level)(void *context, int32_t level);
  void (*leave_level)(void *context, int32_t level);
} initialization;

typedef struct {
  uint8_t is_virtual, is_abstract, is_exposed, is_runtime;
  // An icon, the callbacks of instances and their context. A class with no instances needs none.
  void *unused[19];
} class_info;

typedef struct {
  int32_t type;
  string *name, *class_name;
  uint32_t hint;
  string *hint_text;
  uint32_t usage;
} value_info;

typedef struct { int32_t kind, argument, expected; } call_error;

typedef struct {
  string *name;
  const void *context;
  void (*call)(const void *context, void *instance, const variant *const *arguments, int64_t count, variant *result, call_error *error);
  any_function typed_call;
  uint32_t flags;
  uint8_t has_result;
  value_info *result;
  int32_t result_metadata;
  uint32_t argument_count;
  void *arguments, *argument_metadata;
  uint32_t default_count;
  void *defaults;
} method_info;

#endif
