namespace Muster.Rules
{
    // The package's director, as a program for `muster conform`.
    static class DirectorProgram
    {
        static void Main() => Adapter.Serve(new DirectorPort());
    }
}
