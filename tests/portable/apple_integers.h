/* On macOS `int64_t` is `long long`, and so another type than `ptrdiff_t`, which is `long`. This takes the place of
   glibc's two headers, so that the `clang` preset fails where macOS would. */
#define _BITS_STDINT_INTN_H 1
#define _BITS_STDINT_UINTN_H 1

typedef signed char int8_t;
typedef short int16_t;
typedef int int32_t;
typedef long long int64_t;
typedef unsigned char uint8_t;
typedef unsigned short uint16_t;
typedef unsigned int uint32_t;
typedef unsigned long long uint64_t;
