// A part of play_amd64.h: rule.apply. It stores the next state, which it leaves in V4.
// V1 is then what differs from two rounds ago, and V9 what differs from now.

	ADD3(V0, V2, V4)
	ADD3(V1, V3, V5)
	AND V1, V2, V4
	XOR V1, V2, V1
	XOR V3, V4, V2
	AND V3, V4, V3                         // the count is V0 + 2*V1 + 4*V2 + 8*V3

	MOVQ buffers_rule(SI), CX
	TERM(0, Z23, V4)
	TERM(1, Z24, V5)
	ADJUST(V0, V4, V5)
	TERM(2, Z25, V5)
	TERM(3, Z26, V6)
	ADJUST(V0, V5, V6)
	ADJUST(V1, V4, V5)
	TERM(4, Z27, V5)
	TERM(5, Z28, V6)
	ADJUST(V0, V5, V6)
	TERM(6, Z29, V6)
	TERM(7, Z30, V8)
	ADJUST(V0, V6, V8)
	ADJUST(V1, V5, V6)
	ADJUST(V2, V4, V5)
	TERM(8, Z31, V5)
	ADJUST(V3, V4, V5)

	MOVQ buffers_next(SI), CX
	LOAD (DI)(AX*1), V0
	AND  V0, V4, V4
	LOAD (CX)(AX*1), V1
	LOAD V4, (CX)(AX*1)
	DIFFER(V4, V1, V0)
	DIFFER(V4, V9, V0)
