import static nativeports.libjpeg_turbo.LibjpegTurboApi.*;

import nativeports.libjpeg_turbo.LibjpegTurbo;
import nativeports.libjpeg_turbo.LibjpegTurbo.*;

public class LibjpegTurboRules {
    public static void main(String[] args) throws Exception {
        byte[] text = "this is no JPEG file".getBytes();
        try (TjHandle decoder = tjInitDecompress()) {
            LibjpegTurbo.tjDecompress2(decoder, text, text.length, new byte[3], 1, 0, 1, TJPF_RGB, 0);
            int code = tjGetErrorCode(decoder);
            String message = tjGetErrorStr2(decoder);
            Rules.fails("tjDecompress2", code, "TJERR_FATAL", message, () -> tjDecompress2(decoder, text, new byte[3], 1, 0, 1, TJPF_RGB, 0));
        }
        int code = LibjpegTurbo.tjPlaneWidth(0, -1, TJSAMP_444);
        Rules.fails("tjPlaneWidth", code, null, tjGetErrorStr(), () -> tjPlaneWidth(0, -1, TJSAMP_444));
        Rules.same(null, LibjpegTurbo.tjLoadImage("/missing/a.bmp", new int[1], 1, new int[1], new int[1], 0));
        Rules.fails("tjLoadImage", 0, null, tjGetErrorStr(), () -> tjLoadImage("/missing/a.bmp", new int[1], 1, new int[1], new int[1], 0));
        Rules.owned(tjInitCompress());
        version3();
        Rules.done();
    }

    /** By reflection, so that the program compiles with version 2. */
    private static void version3() throws ReflectiveOperationException {
        java.lang.reflect.Method size;
        try {
            size = nativeports.libjpeg_turbo.LibjpegTurboApi.class.getMethod("tj3JPEGBufSize", int.class, int.class, int.class);
        } catch (NoSuchMethodException e) {
            Rules.notRun("the tj3 functions, which this version lacks");
            return;
        }
        Rules.same(0L, LibjpegTurbo.class.getMethod(size.getName(), size.getParameterTypes()).invoke(null, -1, 1, 0));
        Rules.fails("tj3JPEGBufSize", 0, null, tjGetErrorStr(), () -> {
            try {
                size.invoke(null, -1, 1, 0);
            } catch (ReflectiveOperationException e) {
                throw (RuntimeException) e.getCause();
            }
        });
    }
}
