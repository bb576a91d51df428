// Go's threads outlive an unloaded library, and would crash in its missing code (golang/go#11100).
// So the library stays loaded until the program ends. On ELF systems, Go's linker already sees to that.
#if defined(_WIN32)
#include <windows.h>

__attribute__((constructor)) static void pin(void) {
  HMODULE self;
  GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_PIN, (LPCWSTR)(void *)pin, &self);
}
#elif defined(__APPLE__)
#include <dlfcn.h>

__attribute__((constructor)) static void pin(void) {
  Dl_info self;
  if (dladdr((void *)pin, &self)) dlopen(self.dli_fname, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);
}
#endif
