import static nativeports.xgboost.XgboostApi.*;

import nativeports.NativeException;
import nativeports.xgboost.Xgboost;
import nativeports.xgboost.Xgboost.*;

public class XgboostRules {
    public static void main(String[] args) {
        try (DMatrixHandle rows = XGDMatrixCreateFromMat(new float[] {1, 2, 3, 4, 5, 6}, 3, 2, Float.NaN);
                BoosterHandle booster = XGBoosterCreate(rows);
                BoosterHandle copy = XGBoosterCreate(rows)) {
            // The message has a time and a stack trace, so it is compared after the same call.
            int code = Xgboost.XGBoosterLoadModel(booster, "/missing/model.json");
            Rules.fails("XGBoosterLoadModel", code, null, null, () -> XGBoosterLoadModel(booster, "/missing/model.json"));
            try {
                XGBoosterLoadModel(booster, "/missing/model.json");
            } catch (NativeException e) {
                Rules.same(true, e.getMessage().endsWith(Xgboost.XGBGetLastError().getString().strip()));
            }
            Rules.same(1, XGCommunicatorGetWorldSize());
            Rules.same(3L, XGDMatrixNumRow(rows));
            XGDMatrixSetFloatInfo(rows, "label", new float[] {0, 1, 7});
            var labels = XGDMatrixGetFloatInfo(rows, "label");
            Rules.same(3L, labels.out_len());
            Rules.same(7f, labels.out_dptr().get(2));
            Rules.borrowed(labels.out_dptr());
            XGBoosterUpdateOneIter(booster, 0, rows);
            Rules.same(true, XGBoosterEvalOneIter(booster, 0, rows, new String[] {"own"}).contains("own-rmse"));
            XGBoosterLoadModelFromBuffer(copy, XGBoosterSaveModelToBuffer(booster, "{\"format\": \"ubj\"}"));
            Rules.same(1, XGBoosterBoostedRounds(copy));
            Rules.same(true, XGBoosterSaveJsonConfig(copy).endsWith("}"));
            Rules.same(null, XGBoosterGetAttr(copy, "missing").out());
            Rules.owned(XGDMatrixSliceDMatrix(rows, new int[] {0, 2}));
            Rules.owned(XGBoosterSlice(booster, 0, 1, 1));
        }
        Rules.done();
    }
}
