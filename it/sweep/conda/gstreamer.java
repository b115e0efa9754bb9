import static nativeports.gstreamer.Gstreamer.*;

import java.nio.file.Files;
import java.nio.file.Path;
import org.bytedeco.javacpp.IntPointer;
import org.bytedeco.javacpp.PointerPointer;

/** Copies a file through a pipeline, whose elements are in a plugin. */
class Job {
    public static void main(String[] args) throws Exception {
        gst_init((IntPointer) null, (PointerPointer<?>) null);
        Files.writeString(Path.of("/tmp/in.txt"), "through the pipeline");
        var pipeline = gst_parse_launch(
                "filesrc location=/tmp/in.txt ! queue ! filesink location=/tmp/out.txt", (PointerPointer<?>) null);
        gst_element_set_state(pipeline, GST_STATE_PLAYING);
        var end = gst_bus_timed_pop_filtered(
                gst_element_get_bus(pipeline), 10_000_000_000L, GST_MESSAGE_EOS | GST_MESSAGE_ERROR);
        Check.equal(GST_MESSAGE_EOS, end.type());
        gst_element_set_state(pipeline, GST_STATE_NULL);
        Check.equal("through the pipeline", Files.readString(Path.of("/tmp/out.txt")));
    }
}
