#include "textflag.h"

// SI runs along the first row once for the factors, and BX from there to its end, DX, for each of them.
TEXT ·eliminate(SB), NOSPLIT, $0-56
	MOVQ    rest_base+0(FP), DI
	MOVQ    first_base+24(FP), SI
	MOVQ    first_len+32(FP), DX
	MOVQ    inverse+48(FP), AX
	SHLQ    $6, DX
	ADDQ    SI, DX
	VMOVUPD (AX), Y4
	VMOVUPD 32(AX), Y5

row:
	CMPQ   SI, DX
	JEQ    done
	VMULPD (SI), Y4, Y0
	VMULPD 32(SI), Y5, Y1
	MOVQ   SI, BX
	ADDQ   $64, SI

entry:
	VMOVUPD      (DI), Y2
	VMOVUPD      32(DI), Y3
	VFNMADD231PD (BX), Y0, Y2
	VFNMADD231PD 32(BX), Y1, Y3
	VMOVUPD      Y2, (DI)
	VMOVUPD      Y3, 32(DI)
	ADDQ         $64, DI
	ADDQ         $64, BX
	CMPQ         BX, DX
	JNE          entry
	JMP          row

done:
	VZEROUPPER
	RET
