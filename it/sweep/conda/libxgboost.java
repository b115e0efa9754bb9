import static nativeports.libxgboost.Libxgboost.*;

import org.bytedeco.javacpp.FloatPointer;
import org.bytedeco.javacpp.Pointer;
import org.bytedeco.javacpp.PointerPointer;

/** Learns a step function, with OpenMP. */
class Job {
    public static void main(String[] args) throws Exception {
        float[] inputs = new float[100];
        float[] labels = new float[100];
        for (int i = 0; i < 100; i++) {
            inputs[i] = i;
            labels[i] = i < 50 ? 1 : 9;
        }
        PointerPointer<Pointer> data = new PointerPointer<>(1);
        PointerPointer<Pointer> booster = new PointerPointer<>(1);
        Check.equal(0, XGDMatrixCreateFromMat(inputs, 100, 1, -1f, data));
        XGDMatrixSetFloatInfo(data.get(), "label", labels, 100);
        XGBoosterCreate(data, 1, booster);
        for (int round = 0; round < 30; round++) {
            XGBoosterUpdateOneIter(booster.get(), round, data.get());
        }
        FloatPointer predicted = new FloatPointer();
        Check.equal(0, XGBoosterPredict(booster.get(), data.get(), 0, 0, 0, new long[1], predicted));
        Check.near(1, predicted.get(10), 0.05);
        Check.near(9, predicted.get(90), 0.05);
    }
}
