;; Dot products over a multiple of 32 dimensions. `npm run kernels` assembles this file into kernel-bytes.ts.
;; A stored vector is int8 values; a query is int16 values.
(module
  (import "host" "memory" (memory 1))

  (func $sum (param $lanes v128) (result i32)
    (i32.add
      (i32.add (i32x4.extract_lane 0 (local.get $lanes)) (i32x4.extract_lane 1 (local.get $lanes)))
      (i32.add (i32x4.extract_lane 2 (local.get $lanes)) (i32x4.extract_lane 3 (local.get $lanes)))))

  ;; Writes the query's product with each of $count consecutive vectors to $out, as int32.
  (func (export "dots") (param $query i32) (param $dimensions i32) (param $vectors i32) (param $count i32) (param $out i32)
    (local $at i32) (local $queryEnd i32) (local $even v128) (local $odd v128)
    (local.set $queryEnd (i32.add (local.get $query) (i32.shl (local.get $dimensions) (i32.const 1))))
    (block $done
      (loop $eachVector
        (br_if $done (i32.eqz (local.get $count)))
        (local.set $at (local.get $query))
        (local.set $even (v128.const i32x4 0 0 0 0))
        (local.set $odd (v128.const i32x4 0 0 0 0))
        ;; 32 dimensions a turn, in two sums that do not wait for each other.
        (loop $eachTurn
          (local.set $even (i32x4.add (local.get $even) (i32x4.add
            (i32x4.dot_i16x8_s (v128.load (local.get $at)) (v128.load8x8_s (local.get $vectors)))
            (i32x4.dot_i16x8_s
              (v128.load offset=16 (local.get $at)) (v128.load8x8_s offset=8 (local.get $vectors))))))
          (local.set $odd (i32x4.add (local.get $odd) (i32x4.add
            (i32x4.dot_i16x8_s
              (v128.load offset=32 (local.get $at)) (v128.load8x8_s offset=16 (local.get $vectors)))
            (i32x4.dot_i16x8_s
              (v128.load offset=48 (local.get $at)) (v128.load8x8_s offset=24 (local.get $vectors))))))
          (local.set $vectors (i32.add (local.get $vectors) (i32.const 32)))
          (local.set $at (i32.add (local.get $at) (i32.const 64)))
          (br_if $eachTurn (i32.lt_u (local.get $at) (local.get $queryEnd))))
        (i32.store (local.get $out) (call $sum (i32x4.add (local.get $even) (local.get $odd))))
        (local.set $out (i32.add (local.get $out) (i32.const 4)))
        (local.set $count (i32.sub (local.get $count) (i32.const 1)))
        (br $eachVector))))

  ;; Turns $count bytes of sign bits into int8 values, eight for each: 1 for a set bit, otherwise -1.
  (func (export "unpackSigns") (param $bits i32) (param $count i32) (param $out i32)
    (block $done
      (loop $eachPair
        (br_if $done (i32.eqz (local.get $count)))
        (v128.store (local.get $out)
          (v128.or
            (i8x16.eq
              (v128.and
                (i8x16.swizzle
                  (v128.load16_splat (local.get $bits))
                  (v128.const i8x16 0 0 0 0 0 0 0 0 1 1 1 1 1 1 1 1))
                (v128.const i8x16 1 2 4 8 16 32 64 128 1 2 4 8 16 32 64 128))
              (v128.const i32x4 0 0 0 0))
            (v128.const i8x16 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1)))
        (local.set $bits (i32.add (local.get $bits) (i32.const 2)))
        (local.set $out (i32.add (local.get $out) (i32.const 16)))
        (local.set $count (i32.sub (local.get $count) (i32.const 2)))
        (br $eachPair)))))
