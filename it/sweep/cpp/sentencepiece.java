import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import nativeports.libsentencepiece_dev.cpp.*;

/** Trains a small model, loads it, splits a sentence and joins it again. */
class Job {
    public static void main(String[] args) throws Exception {
        String sentence = "the ship leaves the port at high tide";
        Path corpus = Files.writeString(Path.of(args[0], "corpus.txt"), (sentence + "\n").repeat(20));
        String model = args[0] + "/model";
        String flags = "--input=" + corpus + " --model_prefix=" + model + " --vocab_size=30 --model_type=bpe";
        Check.that(SentencePieceTrainer.Train(flags).ok(), "it trains");
        try (SentencePieceProcessor processor = new SentencePieceProcessor()) {
            Check.that(processor.Load(model + ".model").ok(), "it loads");
            List<String> pieces = new ArrayList<>();
            processor.Encode_vector_string_ptr(sentence, pieces);
            Check.equal("\u2581the", pieces.get(0));
            Check.equal(sentence, processor.DecodePieces(pieces));
        }
    }
}
