using System;
using System.Collections.Generic;
using System.Linq;
using System.Text.RegularExpressions;
using Mono.Cecil;
using Mono.Cecil.Cil;
using Mono.Cecil.Rocks;

/// <summary>
/// usage: Instrument.exe IN.dll OUT.dll FOLDER. Rewrites the methods whose source is in the folder, so that each
/// comparison, condition, constant and width calls a hook. Prints a line for each
/// mutant: its site, the number of its change, its kind, where it is, the code there, and the change's name.
/// </summary>
sealed class Instrument
{
    static readonly string[] Widths = { "8", "16", "32", "float", "double" };
    static readonly Dictionary<string, string> Orders = new Dictionary<string, string>
    {
        { "lt", "Less" }, { "gt", "Greater" }, { "le", "AtMost" }, { "ge", "AtLeast" },
    };

    readonly TypeDefinition hooks;
    readonly Dictionary<string, int> ordinals = new Dictionary<string, int>(), variables = new Dictionary<string, int>();
    readonly HashSet<FieldDefinition> fieldsOfRules = new HashSet<FieldDefinition>();
    int sites;

    // Of the instruction that is being rewritten.
    MethodDefinition method;
    string line;
    VariableDefinition spare;

    Instrument(ModuleDefinition module) { hooks = module.GetType("Muster.Mutation.Hooks"); }

    static void Main(string[] args)
    {
        var module = ModuleDefinition.ReadModule(args[0], new ReaderParameters { ReadSymbols = true });
        var instrument = new Instrument(module);
        var sources = new Sources(args[2]);
        var methods = module.GetTypes().SelectMany(type => type.Methods).Where(each => each.HasBody).ToLookup(sources.Holds);
        foreach (MethodDefinition method in methods[true]) instrument.Rewrite(method, code => instrument.InRules(code, sources));
        foreach (MethodDefinition method in methods[false]) instrument.Rewrite(method, instrument.OutsideRules);
        module.Write(args[1]);
    }

    void Rewrite(MethodDefinition rewritten, Func<Instruction, IEnumerable<Instruction>> insteadOf)
    {
        method = rewritten;
        method.Body.SimplifyMacros();
        method.Body.Variables.Add(spare = new VariableDefinition(method.Module.TypeSystem.Int64));
        // A static constructor runs again for each mutant, so the JIT must not take its fields for constants.
        foreach (FieldDefinition field in method.DeclaringType.Fields.Where(each => each.IsStatic)) field.IsInitOnly = false;
        var changes = method.Body.Instructions.ToDictionary(code => code, code => insteadOf(code)?.ToArray());
        foreach (var change in changes.Where(each => each.Value != null)) Replace(change.Key, change.Value);
    }

    IEnumerable<Instruction> InRules(Instruction code, Sources sources)
    {
        line = sources.LineOf(method, code);
        if (code.Operand is FieldDefinition field) fieldsOfRules.Add(field);
        return IsCompilers(code) ? null : Condition(code) ?? Constant(code) ?? Width(code);
    }

    /// <summary>The fields that the rules use are narrowed wherever they are filled, as in a pack or an input.</summary>
    IEnumerable<Instruction> OutsideRules(Instruction code) => fieldsOfRules.Contains(code.Operand as FieldDefinition) ? Width(code) : null;

    // Jumps lead to the old instruction, so it becomes the first of the new.
    void Replace(Instruction old, Instruction[] instead)
    {
        old.OpCode = instead[0].OpCode;
        old.Operand = instead[0].Operand;
        foreach (Instruction code in instead.Skip(1).Reverse()) method.Body.GetILProcessor().InsertAfter(old, code);
    }

    /// <summary>The source does not show the end of a foreach, the mask of a shift, or the zero that negates a test.</summary>
    static bool IsCompilers(Instruction code)
    {
        string before = (code.Previous?.Operand as MemberReference)?.Name ?? "";
        if (code.OpCode.FlowControl == FlowControl.Cond_Branch) return before == "MoveNext" || before.StartsWith("<>f__");
        if (code.OpCode == OpCodes.Ceq) return code.Previous.OpCode == OpCodes.Ldc_I4 && IsCompilers(code.Previous);
        if (code.OpCode != OpCodes.Ldc_I4) return false;
        if (code.Next.OpCode == OpCodes.And) return code.Next.Next.OpCode.Name.StartsWith("sh");
        return code.Next.OpCode == OpCodes.Ceq && Regex.IsMatch(code.Previous.OpCode.Name, "^c(eq|lt|gt)");
    }

    IEnumerable<Instruction> Condition(Instruction code)
    {
        string name = code.OpCode.Name;
        if (code.Operand is MethodReference called && called.DeclaringType.FullName == "System.Math" && called.Name[0] == 'M')
        {
            var picked = Widened(OpCodes.Conv_I8).Concat(Call(called.Name, Site("condition", called.Name, "first", "second")));
            return called.ReturnType.Name == "Int32" ? picked.Append(Instruction.Create(OpCodes.Conv_I4)) : picked;
        }
        Match match = Regex.Match(name, @"^[bc](lt|gt|le|ge|eq|ne|rtrue|rfalse)(\.un)?$");
        if (!match.Success) return null;
        IEnumerable<Instruction> test;
        if (Orders.TryGetValue(match.Groups[1].Value, out string hook) && code.Previous.OpCode != OpCodes.Ldnull)
        {
            test = Widened(match.Groups[2].Success ? OpCodes.Conv_U8 : OpCodes.Conv_I8)
                .Concat(Call(hook, Site("condition", name, "always", "never", "edge")));
        }
        else
        {
            test = Outcome(code).Concat(Call("Test", Site("condition", name, "always", "never")));
        }
        return name[0] == 'c' ? test : test.Append(Instruction.Create(OpCodes.Brtrue, (Instruction)code.Operand));
    }

    /// <summary>Leaves on the stack whether the comparison holds, or whether the branch would be taken.</summary>
    static IEnumerable<Instruction> Outcome(Instruction code)
    {
        if (code.Operand == null) return new[] { Copy(code) };
        Instruction taken = Instruction.Create(OpCodes.Ldc_I4_1), end = Instruction.Create(OpCodes.Nop);
        return new[] { Instruction.Create(code.OpCode, taken), Instruction.Create(OpCodes.Ldc_I4_0), Instruction.Create(OpCodes.Br, end), taken, end };
    }

    /// <summary>Turns the two integers on the stack into longs that compare in the same way.</summary>
    IEnumerable<Instruction> Widened(OpCode conversion)
    {
        foreach (OpCode then in new[] { OpCodes.Stloc, OpCodes.Ldloc })
        {
            yield return Instruction.Create(conversion);
            if (conversion == OpCodes.Conv_U8) yield return Instruction.Create(OpCodes.Call, Hook("Signed"));
            yield return Instruction.Create(then, spare);
        }
    }

    IEnumerable<Instruction> Constant(Instruction code)
    {
        if ((code.Operand as MethodReference)?.Name == "InitializeArray")
        {
            byte[] table = ((FieldDefinition)code.Previous.Operand).InitialValue;
            int first = sites;
            for (int at = 0; at < table.Length; at += sizeof(long)) Site("constant", $"{BitConverter.ToInt64(table, at)}", "+1", "-1");
            return Call("Table", first).Prepend(Copy(code));
        }
        if (code.OpCode == OpCodes.Ldc_I8) return Call("Constant", Site("constant", $"{code.Operand}", "+1", "-1")).Prepend(Copy(code));
        if (code.OpCode != OpCodes.Ldc_I4) return null;
        // A 0 or a 1 that is not widened or added may be a bool, so it only becomes the other.
        bool isNumber = Regex.IsMatch(code.Next.OpCode.Name, "^(conv|add|sub)");
        int value = (int)code.Operand;
        return AsLong("Constant", Site("constant", $"{value}", isNumber || value != 1 ? "+1" : null, isNumber || value != 0 ? "-1" : null))
            .Prepend(Copy(code));
    }

    IEnumerable<Instruction> Width(Instruction code)
    {
        if (code.OpCode == OpCodes.Mul && IsLong(code)) return Call("Width", Site("width", "mul", Widths)).Prepend(Copy(code));
        if (code.OpCode == OpCodes.Stelem_I8) return Call("Width", Site("width", "element", Widths)).Append(Copy(code));
        if (code.OpCode == OpCodes.Stfld && code.Operand is FieldDefinition field)
            return Variable(field.FieldType, field.DeclaringType.Name, field.Name)?.Append(Copy(code));
        if (code.OpCode == OpCodes.Stloc && code.Operand is VariableDefinition local && !string.IsNullOrEmpty(local.Name))
            return Variable(local.VariableType, Place, local.Name)?.Append(Copy(code));
        if (code.OpCode == OpCodes.Ldarg && code.Operand is ParameterDefinition parameter)
            return Variable(parameter.ParameterType, Place, parameter.Name)?.Prepend(Copy(code));
        return null;
    }

    /// <summary>Whether the instruction leaves 64 bits on the stack. Arithmetic leaves what its last operand was.</summary>
    static bool IsLong(Instruction code)
    {
        if (Regex.IsMatch(code.OpCode.Name, "^(add|sub|mul|div|rem|neg)")) return IsLong(code.Previous);
        TypeReference type = (code.Operand as VariableDefinition)?.VariableType ?? (code.Operand as ParameterDefinition)?.ParameterType
            ?? (code.Operand as FieldReference)?.FieldType ?? (code.Operand as MethodReference)?.ReturnType;
        if (type is GenericParameter generic && ((MemberReference)code.Operand).DeclaringType is GenericInstanceType instance)
            type = instance.GenericArguments[generic.Position];
        return type?.Name.EndsWith("Int64") ?? code.OpCode.Name.EndsWith("8");
    }

    /// <summary>A field, a local or a parameter is one site, wherever it is used. An int has two narrower widths.</summary>
    IEnumerable<Instruction> Variable(TypeReference type, string owner, string name)
    {
        bool isInt = type.Name == "Int32", isOptional = type.FullName == "System.Nullable`1<System.Int64>";
        if (!isInt && !isOptional && type.Name != "Int64" && type.Name != "UInt64") return null;
        name = Regex.Replace(name, "^<(.*)>k__BackingField$", "$1");
        if (!variables.TryGetValue($"{owner}.{name}", out int site))
            site = variables[$"{owner}.{name}"] = Print("width", owner, name, "", Widths.Take(isInt ? 2 : 5).ToArray());
        return isInt ? AsLong("Width", site) : Call(isOptional ? "OptionalWidth" : "Width", site);
    }

    string Place => $"{method.DeclaringType.Name}.{Sources.NameOf(method)}";

    /// <summary>A site is named by its method, its line's text and its rank there, so that moving the line keeps the name.</summary>
    int Site(string kind, string what, params string[] changes)
    {
        ordinals.TryGetValue($"{Place} {line} {what}", out int earlier);
        ordinals[$"{Place} {line} {what}"] = earlier + 1;
        return Print(kind, Place, line, earlier == 0 ? $"{what}:" : $"{what}#{earlier + 1}:", changes);
    }

    int Print(string kind, string place, string code, string prefix, string[] changes)
    {
        for (int index = 0; index < changes.Length; index++)
        {
            string sort = changes[index] == "edge" ? "comparison" : kind == "width" && index > 2 ? "floating" : kind;
            if (changes[index] != null) Console.WriteLine(string.Join("\t", sites, index + 1, sort, place, code, prefix + changes[index]));
        }
        return sites++;
    }

    MethodDefinition Hook(string name) => hooks.Methods.Single(hook => hook.Name == name);

    IEnumerable<Instruction> Call(string hook, int site) =>
        new[] { Instruction.Create(OpCodes.Ldc_I4, site), Instruction.Create(OpCodes.Call, Hook(hook)) };

    IEnumerable<Instruction> AsLong(string hook, int site) =>
        Call(hook, site).Prepend(Instruction.Create(OpCodes.Conv_I8)).Append(Instruction.Create(OpCodes.Conv_I4));

    static Instruction Copy(Instruction code)
    {
        Instruction copy = Instruction.Create(OpCodes.Nop);
        copy.OpCode = code.OpCode;
        copy.Operand = code.Operand;
        return copy;
    }
}
