import static org.bytedeco.onnxruntime.global.onnxruntime.*;

import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.FloatPointer;
import org.bytedeco.javacpp.LongPointer;
import org.bytedeco.javacpp.PointerPointer;
import org.bytedeco.onnxruntime.*;

/** What {@link Ours} does, with JavaCPP's preset. */
class Preset {
    public static void main(String[] arguments) throws Exception {
        try (Env env = new Env(ORT_LOGGING_LEVEL_WARNING, "job");
                SessionOptions options = new SessionOptions()) {
            options.SetIntraOpNumThreads(1);
            try (Session session = new Session(env, new BytePointer(arguments[1]), options);
                    MemoryInfo memory = MemoryInfo.CreateCpu(OrtDeviceAllocator, OrtMemTypeDefault);
                    FloatPointer values = new FloatPointer(Model.input());
                    Value x = Value.CreateTensorFloat(
                            memory.asOrtMemoryInfo(), values, values.limit(), new LongPointer(Model.SHAPE), 2);
                    RunOptions run = new RunOptions();
                    PointerPointer<?> inputs = new PointerPointer<>("x");
                    PointerPointer<?> outputs = new PointerPointer<>("y")) {
                Rounds.run(arguments[0], () -> {
                    float[] result = new float[Model.ROWS * Model.COLUMNS];
                    try (ValueVector y = session.Run(run, inputs, x, 1, outputs, 1)) {
                        y.get(0).GetTensorMutableDataFloat().get(result);
                    }
                    return Model.isOutput(result);
                });
            }
        }
    }
}
