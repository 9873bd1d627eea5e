using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text.RegularExpressions;
using Mono.Cecil;
using Mono.Cecil.Cil;

/// <summary>
/// Finds compiled code in one folder's source files. The symbols of mcs give no lines for a member that is written
/// with an arrow, and in a partial class they give the wrong file for a lambda or a field's initialiser. Those are
/// found by their declarations.
/// </summary>
sealed class Sources
{
    readonly Dictionary<string, string[]> files;

    public Sources(string folder) { files = Directory.GetFiles(folder, "*.cs").ToDictionary(Path.GetFileName, File.ReadAllLines); }

    /// <summary>A lambda and a getter have the name of the member that the source declares.</summary>
    public static string NameOf(MethodDefinition method) => Regex.Replace(method.Name, @"^<(\w+)>.*|^get_(\w+)|^\.(\w+)", "$1$2$3");

    public bool Holds(MethodDefinition method) =>
        HasTrueLines(method) || method.IsConstructor ? files.ContainsKey(FileOf(method) ?? "") : Declaration(method) != null;

    public string LineOf(MethodDefinition method, Instruction code)
    {
        if (!HasTrueLines(method)) return Declaration(method) ?? "initialisers";
        while (code.Previous != null && !HasLine(code)) code = code.Previous;
        while (!HasLine(code)) code = code.Next;
        return files[FileOf(method)][code.SequencePoint.StartLine - 1].Trim();
    }

    // Code that the compiler adds has the line 0xfeefee.
    static bool HasLine(Instruction code) => code.SequencePoint != null && code.SequencePoint.StartLine < 0xfeefee;

    static string FileOf(MethodDefinition method) => Path.GetFileName(method.Body.Instructions.FirstOrDefault(HasLine)?.SequencePoint.Document.Url);

    static bool HasTrueLines(MethodDefinition method) =>
        FileOf(method) != null && method.Name[0] != '<' && !(method.IsConstructor && method.DeclaringType.Name == "Director");

    string Declaration(MethodDefinition method)
    {
        var type = new Regex($@"\b(class|struct) {Regex.Escape(method.DeclaringType.Name)}\b");
        string name = method.Name == "get_Item" ? "this" : Regex.Escape(NameOf(method));
        var member = new Regex($@"^ {{8}}\w[^=(]* {name}(<T>)?([(\[].*[)\]])? =");
        return files.Values.Where(lines => lines.Any(type.IsMatch)).SelectMany(lines => lines).FirstOrDefault(member.IsMatch)?.Trim();
    }
}
