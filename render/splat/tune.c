#include "render/splat/tune.h"
#include <stdlib.h>
struct tune tune;
#define T(n, v) tune.n = getenv("T_" #n) ? atof(getenv("T_" #n)) : v;
__attribute__((constructor)) static void init(void){
T(shape,0.1) T(shape0,0.05) T(hide,1) T(eps,0.002) T(blur,0.35) T(smooth,0.04) T(mass,0.1) T(masspp,0.002) T(share,0.6) T(reach,6) T(grain,1) T(still_grain,0.25) T(tri,60) T(trim,0.85) T(qtrim,0.92) T(over,1) T(sharpen,0) T(a,0) T(b,0) T(c,0)
}
