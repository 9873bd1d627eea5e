namespace Muster
{
    // A program for `muster conform`. Unity skips this folder. For your game, copy this and serve your own port.
    static class ReferenceProgram
    {
        static void Main() => Adapter.Serve(new ReferencePort());
    }
}
