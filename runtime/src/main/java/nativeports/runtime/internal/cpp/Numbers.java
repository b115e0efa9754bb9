package nativeports.runtime.internal.cpp;

import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.IntFunction;
import java.util.function.LongFunction;
import java.util.function.ToLongFunction;
import nativeports.NativeEnum;

/** The codecs of numbers, and of arrays of them. */
public final class Numbers {
    public static final Codec<Boolean> BOOLEAN = word(value -> value ? 1 : 0, bits -> bits != 0);
    public static final Codec<Byte> BYTE = word(value -> value, bits -> (byte) bits);
    public static final Codec<Short> SHORT = word(value -> value, bits -> (short) bits);
    public static final Codec<Integer> INT = word(value -> value, bits -> (int) bits);
    public static final Codec<Long> LONG = word(value -> value, bits -> bits);
    public static final Codec<Float> FLOAT = word(Float::floatToRawIntBits, bits -> Float.intBitsToFloat((int) bits));
    public static final Codec<Double> DOUBLE = word(Double::doubleToRawLongBits, Double::longBitsToDouble);

    public static final Codec<boolean[]> BOOLEANS = array(1, boolean[]::new, Numbers::put, Numbers::get);
    public static final Codec<byte[]> BYTES = array(1, byte[]::new, ByteBuffer::put, ByteBuffer::get);
    public static final Codec<short[]> SHORTS = array(
            Short.BYTES,
            short[]::new,
            (block, all) -> block.asShortBuffer().put(all),
            (block, all) -> block.asShortBuffer().get(all));
    public static final Codec<int[]> INTS = array(
            Integer.BYTES,
            int[]::new,
            (block, all) -> block.asIntBuffer().put(all),
            (block, all) -> block.asIntBuffer().get(all));
    public static final Codec<long[]> LONGS = array(
            Long.BYTES,
            long[]::new,
            (block, all) -> block.asLongBuffer().put(all),
            (block, all) -> block.asLongBuffer().get(all));
    public static final Codec<float[]> FLOATS = array(
            Float.BYTES,
            float[]::new,
            (block, all) -> block.asFloatBuffer().put(all),
            (block, all) -> block.asFloatBuffer().get(all));
    public static final Codec<double[]> DOUBLES = array(
            Double.BYTES,
            double[]::new,
            (block, all) -> block.asDoubleBuffer().put(all),
            (block, all) -> block.asDoubleBuffer().get(all));

    public static final Codec<Duration> DURATION = new Codec<>(
            (call, value) -> {
                call.out().word(value.getSeconds());
                call.out().word(value.getNano());
            },
            call -> Duration.ofSeconds(call.in.word(), call.in.word()));

    public static final Codec<Instant> INSTANT =
            new Codec<>((call, value) -> DURATION.write(call, sinceEpoch(value)), call -> {
                Duration since = DURATION.read(call);
                return since.compareTo(sinceEpoch(Instant.MAX)) > 0
                        ? Instant.MAX
                        : since.compareTo(sinceEpoch(Instant.MIN)) < 0 ? Instant.MIN : Instant.EPOCH.plus(since);
            });

    private Numbers() {}

    public static <E extends NativeEnum> Codec<E> constants(IntFunction<E> byValue) {
        return word(NativeEnum::value, bits -> byValue.apply((int) bits));
    }

    private static Duration sinceEpoch(Instant time) {
        return Duration.ofSeconds(time.getEpochSecond(), time.getNano());
    }

    private static <T> Codec<T> word(ToLongFunction<T> toBits, LongFunction<T> fromBits) {
        return new Codec<>(
                (call, value) -> call.out().word(toBits.applyAsLong(Objects.requireNonNull(value, Containers.NO_NULL))),
                call -> fromBits.apply(call.in.word()));
    }

    private static <A> Codec<A> array(
            int size, IntFunction<A> maker, BiConsumer<ByteBuffer, A> put, BiConsumer<ByteBuffer, A> get) {
        return new Codec<>(
                (call, all) -> {
                    long length = Array.getLength(Objects.requireNonNull(all, Containers.NO_NULL));
                    call.out().word(length);
                    put.accept(call.out().block(length * size), all);
                },
                call -> {
                    long length = call.in.word();
                    A all = maker.apply((int) length);
                    get.accept(call.in.block(length * size), all);
                    return all;
                });
    }

    private static void put(ByteBuffer block, boolean[] all) {
        for (boolean each : all) {
            block.put((byte) (each ? 1 : 0));
        }
    }

    private static void get(ByteBuffer block, boolean[] all) {
        for (int i = 0; i < all.length; i++) {
            all[i] = block.get() != 0;
        }
    }
}
