#ifdef _WIN32
#define RULESD_EXPORT __declspec(dllexport)
#else
#define RULESD_EXPORT __attribute__((visibility("default")))
#endif
