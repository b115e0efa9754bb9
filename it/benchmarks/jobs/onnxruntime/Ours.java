import static nativeports.onnxruntime.OnnxruntimeApi.*;

import nativeports.onnxruntime.Onnxruntime.*;
import org.bytedeco.javacpp.FloatPointer;

/** Runs the model on one thread. The arguments are the rounds and the model's file. */
class Ours {
    public static void main(String[] arguments) throws Exception {
        try (OrtEnv env = CreateEnv(ORT_LOGGING_LEVEL_WARNING, "job");
                OrtSessionOptions options = CreateSessionOptions()) {
            SetIntraOpNumThreads(options, 1);
            try (OrtSession session = CreateSession(env, arguments[1], options);
                    OrtMemoryInfo memory = CreateCpuMemoryInfo(OrtDeviceAllocator, OrtMemTypeDefault);
                    FloatPointer values = new FloatPointer(Model.input());
                    OrtValue x = CreateTensorWithDataAsOrtValue(
                            memory, values, Model.SHAPE, ONNX_TENSOR_ELEMENT_DATA_TYPE_FLOAT)) {
                Rounds.run(arguments[0], () -> {
                    float[] result = new float[Model.ROWS * Model.COLUMNS];
                    try (OrtValue y = new OrtValue().owned()) {
                        Run(session, null, new String[] {"x"}, x, new String[] {"y"}, y);
                        new FloatPointer(GetTensorMutableData(y)).get(result);
                    }
                    return Model.isOutput(result);
                });
            }
        }
    }
}
