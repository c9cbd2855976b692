#pragma once
struct tune { float shape, shape0, hide, eps, blur, smooth, mass, masspp, share, reach, grain, still_grain, tri, trim, qtrim, over, sharpen, a,b,c; };
extern struct tune tune;
