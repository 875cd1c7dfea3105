#include "textflag.h"

// Each function does what the Go that calls it does otherwise. The callers check the lengths.

TEXT ·dot(SB), NOSPLIT, $0-56
	MOVQ   u_base+0(FP), SI
	MOVQ   u_len+8(FP), CX
	MOVQ   v_base+24(FP), DI
	VXORPD Y0, Y0, Y0
	VXORPD Y1, Y1, Y1
	VXORPD Y2, Y2, Y2
	VXORPD Y3, Y3, Y3

sixteen:
	CMPQ        CX, $16
	JL          four
	VMOVUPD     (SI), Y4
	VMOVUPD     32(SI), Y5
	VMOVUPD     64(SI), Y6
	VMOVUPD     96(SI), Y7
	VFMADD231PD (DI), Y4, Y0
	VFMADD231PD 32(DI), Y5, Y1
	VFMADD231PD 64(DI), Y6, Y2
	VFMADD231PD 96(DI), Y7, Y3
	ADDQ        $128, SI
	ADDQ        $128, DI
	SUBQ        $16, CX
	JMP         sixteen

four:
	CMPQ        CX, $4
	JL          gather
	VMOVUPD     (SI), Y4
	VFMADD231PD (DI), Y4, Y0
	ADDQ        $32, SI
	ADDQ        $32, DI
	SUBQ        $4, CX
	JMP         four

gather:
	VADDPD       Y1, Y0, Y0
	VADDPD       Y3, Y2, Y2
	VADDPD       Y2, Y0, Y0
	VEXTRACTF128 $1, Y0, X1
	VADDPD       X1, X0, X0
	VHADDPD      X0, X0, X0

one:
	TESTQ  CX, CX
	JZ     done
	VMOVSD (SI), X4
	VMULSD (DI), X4, X4
	VADDSD X4, X0, X0
	ADDQ   $8, SI
	ADDQ   $8, DI
	DECQ   CX
	JMP    one

done:
	VMOVSD X0, ret+48(FP)
	VZEROUPPER
	RET

TEXT ·addScaled(SB), NOSPLIT, $0-56
	MOVQ         dst_base+0(FP), DI
	MOVQ         dst_len+8(FP), CX
	VBROADCASTSD factor+24(FP), Y0
	MOVQ         v_base+32(FP), SI

eight:
	CMPQ    CX, $8
	JL      one
	VMULPD  (SI), Y0, Y1
	VMULPD  32(SI), Y0, Y2
	VADDPD  (DI), Y1, Y1
	VADDPD  32(DI), Y2, Y2
	VMOVUPD Y1, (DI)
	VMOVUPD Y2, 32(DI)
	ADDQ    $64, SI
	ADDQ    $64, DI
	SUBQ    $8, CX
	JMP     eight

one:
	TESTQ  CX, CX
	JZ     done
	VMULSD (SI), X0, X1
	VADDSD (DI), X1, X1
	VMOVSD X1, (DI)
	ADDQ   $8, SI
	ADDQ   $8, DI
	DECQ   CX
	JMP    one

done:
	VZEROUPPER
	RET

// ROW adds one entry of A times B's row, which is in Y8 and Y9, to a row of sums.
#define ROW(offset, left, right) \
	VBROADCASTSD offset(SI), Y10; \
	VFMADD231PD  Y8, Y10, left;   \
	VFMADD231PD  Y9, Y10, right

// TAKE subtracts four sums from c, and clears them.
#define TAKE(offset, sums) \
	VMOVUPD offset(DX), Y8; \
	VSUBPD  sums, Y8, Y8;   \
	VMOVUPD Y8, offset(DX); \
	VXORPD  sums, sums, sums

// It goes through the strips twice, for four rows of c each time.
TEXT ·subtractProduct(SB), NOSPLIT, $0-56
	MOVQ   c+0(FP), DX
	XORQ   BX, BX
	VXORPD Y0, Y0, Y0
	VXORPD Y1, Y1, Y1
	VXORPD Y2, Y2, Y2
	VXORPD Y3, Y3, Y3
	VXORPD Y4, Y4, Y4
	VXORPD Y5, Y5, Y5
	VXORPD Y6, Y6, Y6
	VXORPD Y7, Y7, Y7

half:
	MOVQ a_base+8(FP), SI
	ADDQ BX, SI
	MOVQ a_len+16(FP), CX
	MOVQ b_base+32(FP), DI
	SHRQ $3, CX
	JZ   done

row:
	VMOVUPD (DI), Y8
	VMOVUPD 32(DI), Y9
	ROW(0, Y0, Y1)
	ROW(8, Y2, Y3)
	ROW(16, Y4, Y5)
	ROW(24, Y6, Y7)
	ADDQ    $64, SI
	ADDQ    $64, DI
	DECQ    CX
	JNZ     row
	TAKE(0, Y0)
	TAKE(32, Y1)
	TAKE(64, Y2)
	TAKE(96, Y3)
	TAKE(128, Y4)
	TAKE(160, Y5)
	TAKE(192, Y6)
	TAKE(224, Y7)
	ADDQ    $256, DX
	ADDQ    $32, BX
	CMPQ    BX, $64
	JL      half

done:
	VZEROUPPER
	RET

// SI runs along the triangle's diagonal, and DI along c's rows. Each finished row is taken out of the later ones.
TEXT ·divide(SB), NOSPLIT, $0-16
	MOVQ c+0(FP), DI
	MOVQ upper+8(FP), SI
	LEAQ 512(DI), DX

pivot:
	VBROADCASTSD (SI), Y2
	VMOVUPD      (DI), Y0
	VMOVUPD      32(DI), Y1
	VDIVPD       Y2, Y0, Y0
	VDIVPD       Y2, Y1, Y1
	VMOVUPD      Y0, (DI)
	VMOVUPD      Y1, 32(DI)
	ADDQ         $64, DI
	CMPQ         DI, DX
	JEQ          done
	MOVQ         DI, AX
	MOVQ         SI, BX

later:
	ADDQ         $8, BX
	VBROADCASTSD (BX), Y2
	VMOVUPD      (AX), Y3
	VMOVUPD      32(AX), Y4
	VFNMADD231PD Y0, Y2, Y3
	VFNMADD231PD Y1, Y2, Y4
	VMOVUPD      Y3, (AX)
	VMOVUPD      Y4, 32(AX)
	ADDQ         $64, AX
	CMPQ         AX, DX
	JNE          later
	ADDQ         $72, SI
	JMP          pivot

done:
	VZEROUPPER
	RET

// It takes two rows at a time, at SI and R8. Y0 holds both even sums, and then both odd ones.
TEXT ·squaredDistances(SB), NOSPLIT, $0-72
	MOVQ dst_base+0(FP), DI
	MOVQ dst_len+8(FP), CX
	MOVQ rows_base+24(FP), SI
	MOVQ v_base+48(FP), DX
	MOVQ v_len+56(FP), BX
	MOVQ BX, R9
	ANDQ $-4, R9
	SHRQ $1, CX
	JZ   done

pair:
	LEAQ   (SI)(BX*8), R8
	VXORPD Y0, Y0, Y0
	XORQ   AX, AX
	TESTQ  R9, R9
	JZ     rest

four:
	VMOVUPD (DX)(AX*8), Y1
	VSUBPD  (SI)(AX*8), Y1, Y2
	VSUBPD  (R8)(AX*8), Y1, Y3
	VMULPD  Y2, Y2, Y2
	VMULPD  Y3, Y3, Y3
	VHADDPD Y3, Y2, Y2
	VADDPD  Y2, Y0, Y0
	ADDQ    $4, AX
	CMPQ    AX, R9
	JL      four

rest:
	CMPQ AX, BX
	JGE  store

one:
	VMOVDDUP (DX)(AX*8), X1
	VMOVSD   (SI)(AX*8), X2
	VMOVHPD  (R8)(AX*8), X2, X2
	VSUBPD   X1, X2, X2
	VMULPD   X2, X2, X2
	VADDPD   Y2, Y0, Y0
	INCQ     AX
	CMPQ     AX, BX
	JL       one

store:
	VEXTRACTF128 $1, Y0, X1
	VADDPD       X1, X0, X0
	VMOVUPD      X0, (DI)
	ADDQ         $16, DI
	LEAQ         (R8)(BX*8), SI
	DECQ         CX
	JNZ          pair

done:
	VZEROUPPER
	RET

// PLANE sums the sizes of two differences for each point.
#define PLANE(SIZE) \
	VBROADCASTF128 (DX), Y0;      \
	SHRQ           $2, CX;        \
	JZ             done;          \
	four:                         \
	VSUBPD         (SI), Y0, Y1;   \
	VSUBPD         32(SI), Y0, Y2; \
	SIZE(Y1);                     \
	SIZE(Y2);                     \
	VHADDPD        Y2, Y1, Y1;    \
	VPERMPD        $0xD8, Y1, Y1; \
	VMOVUPD        Y1, (DI);      \
	ADDQ           $64, SI;       \
	ADDQ           $32, DI;       \
	DECQ           CX;            \
	JNZ            four;          \
	done:                         \
	VZEROUPPER

#define SQUARE(four) VMULPD four, four, four
#define MAGNITUDE(four) VANDPD Y3, four, four

TEXT ·planeDistances(SB), NOSPLIT, $0-56
	MOVQ dst_base+0(FP), DI
	MOVQ dst_len+8(FP), CX
	MOVQ rows_base+24(FP), SI
	MOVQ v+48(FP), DX
	PLANE(SQUARE)
	RET

TEXT ·planeBlocks(SB), NOSPLIT, $0-56
	MOVQ     dst_base+0(FP), DI
	MOVQ     dst_len+8(FP), CX
	MOVQ     rows_base+24(FP), SI
	MOVQ     v+48(FP), DX
	VPCMPEQQ Y3, Y3, Y3
	VPSRLQ   $1, Y3, Y3 // all but the sign
	PLANE(MAGNITUDE)
	RET

TEXT ·decay(SB), NOSPLIT, $0-48
	MOVQ         values_base+0(FP), DI
	MOVQ         values_len+8(FP), CX
	SHRQ         $2, CX
	JZ           done
	VBROADCASTSD rate+24(FP), Y15
	MOVQ         table+32(FP), SI
	MOVQ         constants+40(FP), AX
	VBROADCASTSD (AX), Y14
	VBROADCASTSD 8(AX), Y13
	VBROADCASTSD 16(AX), Y12
	VBROADCASTSD 24(AX), Y11
	VBROADCASTSD 32(AX), Y10
	VBROADCASTSD 40(AX), Y9
	VBROADCASTSD 48(AX), Y8
	VPCMPEQQ     Y7, Y7, Y7
	VPSRLQ       $52, Y7, Y7    // 4095, which keeps any index within the table

four:
	VMULPD     (DI), Y15, Y0      // t
	VCMPPD     $1, Y14, Y0, Y6    // whether it counts
	VANDPD     Y6, Y0, Y0
	VADDPD     Y13, Y0, Y1
	VPAND      Y7, Y1, Y2
	VXORPD     Y3, Y3, Y3
	VGATHERQPD Y6, (SI)(Y2*8), Y3 // base, or 0
	VSUBPD     Y13, Y1, Y1
	VSUBPD     Y0, Y1, Y0         // r
	VMULPD     Y0, Y0, Y1         // r2
	VMULPD     Y9, Y0, Y2
	VADDPD     Y10, Y2, Y2
	VMULPD     Y8, Y1, Y4
	VADDPD     Y4, Y2, Y2
	VMULPD     Y1, Y2, Y2
	VMULPD     Y11, Y0, Y4
	VADDPD     Y12, Y4, Y4
	VADDPD     Y4, Y2, Y2
	VMULPD     Y1, Y2, Y2
	VADDPD     Y0, Y2, Y2
	VMULPD     Y3, Y2, Y2
	VADDPD     Y3, Y2, Y2
	VMOVUPD    Y2, (DI)
	ADDQ       $32, DI
	DECQ       CX
	JNZ        four

done:
	VZEROUPPER
	RET

// The first four indices, and the step to the next four.
DATA indices<>+0(SB)/8, $0.0
DATA indices<>+8(SB)/8, $1.0
DATA indices<>+16(SB)/8, $2.0
DATA indices<>+24(SB)/8, $3.0
DATA indices<>+32(SB)/8, $4.0
GLOBL indices<>(SB), RODATA|NOPTR, $40

// A race at DX keeps its values in Y8, their indices in Y9, and the present indices in Y10.
#define START \
	VMOVUPD      (DX), Y8;              \
	VMOVUPD      32(DX), Y9;            \
	VMOVUPD      indices<>+0(SB), Y10;  \
	VBROADCASTSD indices<>+32(SB), Y11; \
	XORQ         AX, AX

#define ENTER(values) \
	VCMPPD    $14, Y8, values, Y7; \
	VMAXPD    Y8, values, Y8;      \
	VBLENDVPD Y7, Y10, Y9, Y9;     \
	VADDPD    Y11, Y10, Y10;       \
	ADDQ      $4, AX

#define FINISH \
	VMOVUPD Y8, (DX);   \
	VMOVUPD Y9, 32(DX); \
	VZEROUPPER

TEXT ·shiftAndPick(SB), NOSPLIT, $0-112
	MOVQ         lanes+0(FP), DX
	MOVQ         residual_base+8(FP), DI
	MOVQ         residual_len+16(FP), CX
	MOVQ         bar_base+32(FP), BX
	MOVQ         rising_base+56(FP), R8
	MOVQ         falling_base+80(FP), R9
	VBROADCASTSD length+104(FP), Y2
	START

four:
	CMPQ    AX, CX
	JGE     done
	VMOVUPD (R8)(AX*8), Y1
	VSUBPD  (R9)(AX*8), Y1, Y1
	VMULPD  Y2, Y1, Y1
	VMOVUPD (DI)(AX*8), Y0
	VSUBPD  Y1, Y0, Y0
	VMOVUPD Y0, (DI)(AX*8)
	VADDPD  (BX)(AX*8), Y0, Y0
	ENTER(Y0)
	JMP     four

done:
	FINISH
	RET

TEXT ·pickPartner(SB), NOSPLIT, $0-128
	MOVQ         lanes+0(FP), DX
	MOVQ         residual_base+8(FP), DI
	MOVQ         residual_len+16(FP), CX
	MOVQ         bar_base+32(FP), BX
	MOVQ         diagonal_base+56(FP), R8
	MOVQ         column_base+80(FP), R9
	VBROADCASTSD top+104(FP), Y3
	VBROADCASTSD own+112(FP), Y4
	VBROADCASTSD least+120(FP), Y5
	VXORPD       Y6, Y6, Y6
	START

four:
	CMPQ    AX, CX
	JGE     done
	VSUBPD  (DI)(AX*8), Y3, Y0
	VSUBPD  (BX)(AX*8), Y0, Y0
	VMAXPD  Y6, Y0, Y0         // the slope, or 0
	VADDPD  (R8)(AX*8), Y4, Y1
	VMOVUPD (R9)(AX*8), Y2
	VADDPD  Y2, Y2, Y2
	VSUBPD  Y2, Y1, Y1
	VMAXPD  Y1, Y5, Y1         // the curvature
	VMULPD  Y0, Y0, Y0
	VDIVPD  Y1, Y0, Y0
	ENTER(Y0)
	JMP     four

done:
	FINISH
	RET

// WINDOW does something for each four of a window's numbers, with a register for each.
#define WINDOW(DO) \
	DO(0, Y0); DO(32, Y1); DO(64, Y2); DO(96, Y3); DO(128, Y4); DO(160, Y5); DO(192, Y6); DO(224, Y7); DO(256, Y8)

#define LOAD(offset, four) VMOVUPD offset(DX), four
#define STORE(offset, four) VMOVUPD four, offset(DX)
#define GATHER(offset, four) VFMADD231PD offset(DI), Y9, four
#define SCATTER(offset, four) VMOVUPD offset(DI), Y10; VFMADD231PD four, Y9, Y10; VMOVUPD Y10, offset(DI)

// ROWS holds the window at DX in registers, and does something with each row at DI and its factor in Y9.
#define ROWS(DO) \
	WINDOW(LOAD);          \
	row:                   \
	VBROADCASTSD (SI), Y9; \
	WINDOW(DO);            \
	ADDQ $8, SI;           \
	LEAQ (DI)(BX*8), DI;   \
	DECQ CX;               \
	JNZ  row

TEXT ·gatherRows(SB), NOSPLIT, $0-64
	MOVQ window+0(FP), DX
	MOVQ rows_base+8(FP), DI
	MOVQ stride+32(FP), BX
	MOVQ factors_base+40(FP), SI
	MOVQ factors_len+48(FP), CX
	ROWS(GATHER)
	WINDOW(STORE)
	VZEROUPPER
	RET

TEXT ·scatterRows(SB), NOSPLIT, $0-64
	MOVQ window+0(FP), DX
	MOVQ rows_base+8(FP), DI
	MOVQ stride+32(FP), BX
	MOVQ factors_base+40(FP), SI
	MOVQ factors_len+48(FP), CX
	ROWS(SCATTER)
	VZEROUPPER
	RET

// SUM adds a strip's row, times its factor, to a row of sums.
#define SUM(row, left, right) \
	VBROADCASTSD (8*row)(AX), Y8;          \
	VFMADD231PD  (64*row)(SI), Y8, left;   \
	VFMADD231PD  (64*row+32)(SI), Y8, right

// It takes four rows at a time, each with sums of its own.
TEXT ·subtractRows(SB), NOSPLIT, $0-56
	MOVQ dst+0(FP), DX
	MOVQ strip_base+8(FP), SI
	MOVQ factors_base+32(FP), AX
	MOVQ factors_len+40(FP), CX
	SHRQ $2, CX
	JZ   done
	VZEROALL

four:
	SUM(0, Y0, Y1)
	SUM(1, Y2, Y3)
	SUM(2, Y4, Y5)
	SUM(3, Y6, Y7)
	ADDQ   $256, SI
	ADDQ   $32, AX
	DECQ   CX
	JNZ    four
	VADDPD Y2, Y0, Y0
	VADDPD Y3, Y1, Y1
	VADDPD Y6, Y4, Y4
	VADDPD Y7, Y5, Y5
	VADDPD Y4, Y0, Y0
	VADDPD Y5, Y1, Y1
	TAKE(0, Y0)
	TAKE(32, Y1)
	VZEROUPPER

done:
	RET

// TERMS leaves four numbers whose sum is a strip's row times the factors, which are in Y8 and Y9.
#define TERMS(row, terms) \
	VMULPD      (64*row)(SI), Y8, terms; \
	VFMADD231PD (64*row+32)(SI), Y9, terms

TEXT ·subtractColumns(SB), NOSPLIT, $0-56
	MOVQ    dst_base+0(FP), DI
	MOVQ    dst_len+8(FP), CX
	MOVQ    strip_base+24(FP), SI
	MOVQ    f+48(FP), AX
	VMOVUPD (AX), Y8
	VMOVUPD 32(AX), Y9
	SHRQ    $2, CX
	JZ      done

four:
	TERMS(0, Y0)
	TERMS(1, Y1)
	TERMS(2, Y2)
	TERMS(3, Y3)
	VHADDPD    Y1, Y0, Y0
	VHADDPD    Y3, Y2, Y2
	VPERM2F128 $0x21, Y2, Y0, Y1
	VBLENDPD   $12, Y2, Y0, Y0
	VADDPD     Y1, Y0, Y0
	VMOVUPD    (DI), Y1
	VSUBPD     Y0, Y1, Y1
	VMOVUPD    Y1, (DI)
	ADDQ       $256, SI
	ADDQ       $32, DI
	DECQ       CX
	JNZ        four

done:
	VZEROUPPER
	RET
