import static java.nio.charset.StandardCharsets.UTF_8;
import static nativeports.onnxruntime_cpp.OnnxruntimeCpp.*;

import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.FloatPointer;
import org.bytedeco.javacpp.LongPointer;
import org.bytedeco.javacpp.Pointer;
import org.bytedeco.javacpp.PointerPointer;

/** Runs a model that squares two numbers. The whole API is a table of function pointers. */
class Job {
    public static void main(String[] args) throws Exception {
        OrtApi api = OrtGetApiBase().GetApi().call(ORT_API_VERSION);
        PointerPointer<Pointer> environment = new PointerPointer<>(1);
        PointerPointer<Pointer> options = new PointerPointer<>(1);
        PointerPointer<Pointer> session = new PointerPointer<>(1);
        PointerPointer<Pointer> memory = new PointerPointer<>(1);
        PointerPointer<Pointer> input = new PointerPointer<>(1);
        PointerPointer<Pointer> output = new PointerPointer<>(1).put(0, null);
        PointerPointer<Pointer> result = new PointerPointer<>(1);
        BytePointer model = new BytePointer(model());
        FloatPointer values = new FloatPointer(3f, 4f);
        api.CreateEnv().call(ORT_LOGGING_LEVEL_WARNING, new BytePointer("job"), environment);
        api.CreateSessionOptions().call(options);
        Check.equal(
                null,
                api.CreateSessionFromArray()
                        .call(
                                new OrtEnv(environment.get()),
                                model,
                                model.limit(),
                                new OrtSessionOptions(options.get()),
                                session));
        api.CreateCpuMemoryInfo().call(OrtArenaAllocator, OrtMemTypeDefault, memory);
        api.CreateTensorWithDataAsOrtValue()
                .call(
                        new OrtMemoryInfo(memory.get()),
                        values,
                        8,
                        new LongPointer(1).put(2),
                        1,
                        ONNX_TENSOR_ELEMENT_DATA_TYPE_FLOAT,
                        input);
        Check.equal(
                null,
                api.Run()
                        .call(
                                new OrtSession(session.get()),
                                null,
                                new PointerPointer<>("x"),
                                input,
                                1,
                                new PointerPointer<>("y"),
                                1,
                                output));
        api.GetTensorMutableData().call(new OrtValue(output.get()), result);
        Check.equal(16f, new FloatPointer(result.get()).get(1));
    }

    /** An ONNX model with one node, y = Mul(x, x), in protobuf's encoding. */
    private static byte[] model() {
        String tensor = field(2, field(1, "\b\1" + field(2, field(1, "\b\2"))));
        String node = field(1, "x") + field(1, "x") + field(2, "y") + field(4, "Mul");
        String graph = field(1, node)
                + field(2, "square")
                + field(11, field(1, "x") + tensor)
                + field(12, field(1, "y") + tensor);
        return ("\b\7" + field(7, graph) + field(8, "\20\15")).getBytes(UTF_8);
    }

    private static String field(int number, String content) {
        return "" + (char) (number << 3 | 2) + (char) content.length() + content;
    }
}
