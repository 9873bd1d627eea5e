namespace Muster
{
    // A program for `muster conform`. Unity skips this folder; a game's own differs only in the port that it serves.
    static class ReferenceProgram
    {
        static void Main() => Adapter.Serve(new ReferencePort());
    }
}
